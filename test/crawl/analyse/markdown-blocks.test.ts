import { describe, expect, test } from "vitest";
import { pageBlocks } from "../../../worker/crawl/analyse/markdown/page-blocks.ts";
import { readTree } from "../../../worker/crawl/parse/html/tree.ts";

const read = (html) => pageBlocks(readTree(html), "http://a.test/docs/page");
const markdownOf = (html) => read(html).blocks.join("\n\n");
const prose = (topic) =>
  `A sentence about ${topic} that is long enough for anyone to take it for a piece of real prose.`;
const paragraphs = (topic, count) =>
  Array.from({ length: count }, (_, at) => `<p>${prose(`${topic} ${at}`)}</p>`).join("");
const spells = (html, markdown) => expect(markdownOf(html)).toBe(markdown);

describe("text", () => {
  test.each([
    ["<p>One<br>Two", "One  \nTwo"],
    ["<blockquote><p>Less<footer>Ann</footer></blockquote>", "> Less\n>\n> Ann"],
    ["<p>snake_case and _this_", "snake_case and \\_this\\_"],
    [
      "<p>1<!-- -->. is no list, nor &amp;<!-- -->amp; a reference",
      "1\\. is no list, nor \\&amp; a reference",
    ],
    ["<p>Safe\u202etxt.exe", "Safetxt.exe"],
    ["<p><ruby>漢<rp>(<rt>かん<rp>)</ruby>字", "漢(かん)字"],
    ["<dl><dt>Term<dd>Meaning<dt>Next<dd>Other</dl>", "Term\n\nMeaning\n\nNext\n\nOther"],
    ["<p>Pick<select><option>A</select><svg><text>B</text></svg><script>c()</script>", "Pick"],
    ["<p><img src='data:,' data-src=/a.png alt='A  plan'>", "![A plan](http://a.test/a.png)"],
    [
      "<p><code><a href=/f>f()</a></code> <a href=mailto:a@a.test>Write</a>",
      "[`f()`](http://a.test/f) [Write](mailto:a@a.test)",
    ],
  ])("%s", spells);
});

describe("styles", () => {
  test.each([
    ["<b>注意：</b>升级", "**注意**：升级"],
    ["请<b>「注意」</b>升级", "请「**注意**」升级"],
    ["<b>a <i>b</i></b><b> c </b>d", "**a _b_ c** d"],
    ["<i><code>name</code></i>s", "`name`s"],
    ["Now!<a href=/a>Shop</a>", "Now\\![Shop](http://a.test/a)"],
    ["<sup>1</sup>&frasl;<sub>2</sub>, 1<sup>3</sup>/<sub>4</sub>, m<sup>2</sup>/s", "1/2, 1 3/4, m^2/s"],
    ["2<span class=sr-only>+</span><span class=num>1</span>⁄<span class=den>8</span> cups", "2 1/8 cups"],
    ["2<sup>32</sup>, H<sub>2</sub>O, x<sup>n+1</sup>, a<sub>i</sub>b", "2^32, H_2O, x^(n+1), a_i_b"],
    [
      "1<sup>st</sup> Tea<sup>®</sup>, so<sup><a href=#n>1</a></sup>",
      "1st Tea®, so^[1](http://a.test/docs/page#n)",
    ],
    ["<span style='text-decoration: line-through'>£9</span> £6", "~~£9~~ £6"],
    ["<style>b, .was { text-decoration: line-through }</style><span class=was>£9</span>", "~~£9~~"],
    ["<span class=price-old>£9</span> <strike>£8</strike>", "~~£9 £8~~"],
    ["<p><span class=a-offscreen>£9.50</span><span aria-hidden=true>£9<sup>50</sup></span>", "£9.50"],
    ["<q>Haft&shy;pflicht</q>", "“Haftpflicht”"],
    ["<p style='white-space: pre-wrap'>One\n- two", "One  \n\\- two"],
    ["<h2><div>1. One</div>two #</h2>", "## 1. One two \\#"],
    ["<a href=/a><code>a]:b</code></a>", "[`a] :b`](http://a.test/a)"],
    ["<i class=line-through>£9</i> <span class=peer-checked:line-through>£6</span>", "~~*£9*~~ £6"],
    ["10<span style='vertical-align: super'>6</span>", "10^6"],
    ["<div><span>On 1 May</span><span>By Ann</span></div>", "On 1 May By Ann"],
    ["<h2><a href=#tea>Tea</a></h2>", "## Tea"],
    ["<p>Due <relative-time>today</relative-time>.", "Due today."],
    ["<dl><dt class='sig py'><em>class</em> <b>f</b>(<em>*a</em>)<dd>Does</dl>", "`class f(*a)`\n\nDoes"],
  ])("%s", spells);
});

describe("lists", () => {
  test.each([
    ["<ol reversed><li>C<li>B</ol>", "- 2. C\n- 1. B"],
    ["<ol><li>A<li value=5>B</ol>", "- 1. A\n- 5. B"],
    ["<ol type=A start=2><li>x</ol><p>y<ol type=i start=4><li><p>z</ol>", "- B. x\n\ny\n\n- iv. z"],
    ["<ol><li>A</ol><ol><li>B</ol>", "1. A\n\n1) B"],
    ["<ul><li>A</li><ul><li>B</ul></ul>", "- A\n  - B"],
    [
      "<ul><li><input type=checkbox checked>A<li><label><input type=checkbox> B</label></ul>",
      "- [x] A\n- [ ] B",
    ],
  ])("%s", spells);
});

describe("formulas", () => {
  const tex = (source) =>
    `<math><semantics><mi>x</mi><annotation encoding="application/x-tex">${source}</annotation></semantics></math>`;
  test.each([
    [
      `So <span class=katex><span>${tex("a_1*b")}</span><span aria-hidden=true>a1</span></span>.`,
      "So $a_1*b$.",
    ],
    [
      `<span class=mwe-math-element><span style="display: none">${tex("y")}</span><img src=y.svg alt=y></span>`,
      "$y$",
    ],
    ["So <span class=MathJax_Preview>x2</span><script type='math/tex'>x^2</script>.", "So $x^2$."],
    ["So<script type='math/tex; mode=display'>a<b % why\n+c</script>then", "So\n\n$$a< b +c$$\n\nthen"],
    ["So $a_{i} * \\beta$ costs $5 or *$6*", "So $a_{i} * \\beta$ costs $5 or \\*$6\\*"],
    [
      "So \\(a_1\\) and \\[ \\sum_i \\], not \\(this one\\)",
      "So $a_1$ and $$\\sum_i$$, not \\\\(this one\\\\)",
    ],
    ["<span class='math notranslate'>\\([a]\\)</span> <span class='math inline'>\\pi</span>", "$[a]$ $\\pi$"],
    ["<img class=latex src=a.png alt='e^x'>", "$e^x$"],
    [
      "<math><mfrac><mn>1</mn><msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></mfrac></math>",
      "$\\frac{1}{\\sqrt{x^{2}}}$",
    ],
    [
      "<math><mover><mi>v</mi><mo>→</mo></mover><mroot><mi>x</mi><mn>3</mn></mroot></math>",
      "$\\vec{v}\\sqrt[3]{x}$",
    ],
    [
      "<math><mn>2</mn><mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts></math>",
      "$2{}^{14}C$",
    ],
  ])("%s", spells);
});

describe("images and frames", () => {
  const image = "![A](http://a.test/a.png)";
  test.each([
    ["<img alt=A src=data:, data-lazy-src=/a.png><noscript><img alt=A src=/large.png></noscript>", image],
    ["<p><img alt=A src=data:, data-unknown=/a.png><noscript><img alt=A src=/a.png></noscript>", image],
    ["<p><noscript><img alt=A src=/a.png></noscript><img alt=A data-src=/a.png>", image],
    ["<p><img alt=A src=/blank.gif><noscript><img alt=A src=/a.png></noscript>", image],
    ["<img alt=A src=/small.png data-srcset='/a.png 800w'>", image],
    ["<img alt=A src=/a.png class=only-light><img alt=A src=/b.png class=only-dark>", image],
    ["<object type=image/png data=/a.png aria-label=A></object>", image],
    ["<figure><svg role=img aria-label=Sales></svg></figure>", "![Sales]()"],
    ["<picture><source srcset='/a.png 1x, /b.png 2x'><img alt=A></picture>", image],
    ["<button><img alt=A src=/a.png></button><img src=/count width=1 height=1>", image],
    ["<img alt=A src=data:image/png;base64,AA> <img class=emoji alt=🙂 src=/e.png>", "![A]() 🙂"],
    [
      "<frameset><frame name=menu src=/a><frame src=/b></frameset>",
      "Frame: [menu](http://a.test/a)\n\n[Frame](http://a.test/b)",
    ],
    ["<video><source src=/a.mp4>No video</video>", "[Video](http://a.test/a.mp4)"],
  ])("%s", spells);
});

describe("a remark keeps its bounds", () => {
  test.each([
    "<aside><p>Note<p>Hot</aside>",
    "<div class='admonition note'><p class=admonition-title>Note<p class=note>Hot</div>",
    "<div class='warning custom-block'><p>Note<p>Hot</div>",
    "<div role=note><p>Note<p>Hot</div>",
  ])("%s", (html) => spells(`<main>${html}<p>Cold</main>`, "> Note\n>\n> Hot\n\nCold"));
});

describe("each tab's label stands before its panel", () => {
  test.each([
    "<div role=tablist><button role=tab id=x>A</button><button role=tab id=y>B</button></div><div aria-labelledby=x>1</div><div aria-labelledby=y hidden>2</div>",
    "<ul role=tablist><li role=tab>A<li role=tab>B</ul><div><div role=tabpanel>1</div><div role=tabpanel hidden>2</div></div>",
    "<div role=tablist><b role=tab>A</b><b role=tab>B</b></div><p role=tabpanel>1<p role=tabpanel>2</p><hr>",
    "<ul class='nav nav-tabs'><li><a href=#x>A</a><li><a href=#y>B</a></ul><div id=x>1</div><div id=y>2</div>",
    "<nav><div role=tablist><button data-bs-target=#x>A</button><button data-bs-target=#y>B</button></div></nav><div id=x>1</div><div id=y>2</div>",
    "<div class='tabbed-set tabs'><input type=radio><div class=tabbed-labels><label>A</label><label>B</label></div><div><div class=tabbed-block>1</div><div class=tabbed-block>2</div></div></div>",
    "<div class=tabs><input type=radio><label>A</label><input type=radio><label>B</label></div><div><div class=language-js>1</div><div class=language-ts>2</div></div>",
  ])("%s", (html) => spells(`<main>${html}</main>`, "**A**\n\n1\n\n**B**\n\n2"));
});

describe("code keeps its lines and its language, and nothing else", () => {
  const numbers = "<span class=lnt>1\n</span><span class=lnt>2\n</span>";
  const code = "a\n\n  1";
  test.each(
    Object.entries({
      Pygments: `<div class=highlight-js><table class=highlighttable><tr><td class=linenos><div><pre>1\n2</pre></div><td class=code><div class=highlight><pre>${code}</pre></div></table></div>`,
      Sphinx:
        "<div class='highlight-js notranslate'><div class=highlight><pre><span class=linenos>1</span>a\n<span class=linenos>2</span>\n<span class=linenos>3</span>  <span class=mi>1</span></pre></div></div>",
      Rouge: `<figure class=highlight><pre><code class=language-js><table class=rouge-table><tr><td class='gutter gl'><pre class=lineno>1\n2</pre><td class=code><pre>${code}</pre></table></code></pre></figure>`,
      Chroma: `<div class=highlight><table class=lntable><tr><td class=lntd><pre class=chroma><code>${numbers}</code></pre><td class=lntd><pre class=chroma><code data-lang=js>${code}</code></pre></table></div>`,
      Hexo: "<figure class='highlight js'><table><tr><td class=gutter><pre><span class=line>1</span><br></pre><td class=code><pre><span class=line>a</span><br><span class=line></span><br><span class=line>  1</span><br></pre></table></figure>",
      Docusaurus:
        "<pre class='prism-code language-js'><code><div class=token-line>a<br></div><div class=token-line><br></div><div class=token-line>  1<br></div></code></pre><button>Copy</button>",
      Gatsby: `<div class=gatsby-highlight data-language=js><pre class=line-numbers><code>${code}</code><span aria-hidden=true class=line-numbers-rows><span></span></span></pre></div>`,
      VitePress:
        "<div class='language-js line-numbers-mode'><button class=copy></button><span class=lang>js</span><pre class=shiki><code><span class=line>a</span>\n<span class=line></span>\n<span class=line>  1</span></code></pre><div class=line-numbers-wrapper><span>1</span><br></div></div>",
      Shiki:
        "<figure data-language=js><pre><code><span class=line>a</span><span class=line></span><span class=line>  1</span></code></pre></figure>",
      Starlight:
        "<pre data-language=js><code><div class=ec-line><div class=gutter><div class=ln>1</div></div><div class=code>a</div></div><div class=ec-line><div class=code>\n</div></div><div class=ec-line><div class=code>  1</div></div></code></pre>",
      Pandoc:
        "<div class=sourceCode><pre class='sourceCode numberSource js'><code class='sourceCode js'><span><a href=#1 aria-hidden=true></a>a</span>\n<span></span>\n<span>  1</span></code></pre></div>",
      MediaWiki: `<div class='mw-highlight mw-highlight-lang-js'><pre>${code}</pre></div>`,
      WordPress: `<pre class='brush: js; title: ;'>${code}<a class=copy-code>Copy</a></pre>`,
      SyntaxHighlighter:
        "<div class='syntaxhighlighter js'><table><tr><td class=gutter><div class=line>1</div><td class=code><div><div class=line><code>a</code></div><div class=line>&nbsp;</div><div class=line><code>&nbsp;&nbsp;</code><code>1</code></div></div></table></div>",
      Gist: "<table class=highlight data-tagsearch-lang=JS><tr><td class=blob-num></td> <td class=blob-code>a</td></tr> <tr><td class=blob-num><td>\n<tr><td class=blob-num><td>  1</table>",
      "an editor":
        "<div data-lang=js style='font-family: monospace; white-space: pre'><div>a</div><br><div>  1</div></div>",
      "a stylesheet": `<div><code class='hljs js'>${code}</code></div>`,
    }),
  )("from %s", (_, html) => {
    expect(markdownOf(`<main>${html}</main>`).replace("\n \n", "\n\n")).toBe(`\`\`\`js\n${code}\n\`\`\``);
  });
});

describe("code", () => {
  test.each([
    ["<pre data-lang=JS>a\r\n&nbsp; b</pre>", "```js\na\n  b\n```"],
    ["<pre class=language-none>a<br>b<button>Copy</button></pre>", "```\na\nb\n```"],
    ["<pre><div><span class=ln>1</span>a</div><div><span class=ln>2</span>b</div></pre>", "```\na\nb\n```"],
    ["<table><tr><td class=linenos><pre>1\n2</pre><td><pre>a\nb</pre></table>", "```\na\nb\n```"],
    ["<pre>a <span class=comment># why</span></pre>", "```\na # why\n```"],
    ["<ul><li>Run<pre>a\n b</pre></ul>", "- Run\n\n  ```\n  a\n   b\n  ```"],
    ["<pre> \n</pre>", ""],
    ["<div class='code block'><pre><code class=python>a</code></pre></div>", "```python\na\n```"],
    ["<table><tr><td class=gutter><td><b>A letter</b></table>", "**A letter**"],
    ["<pre>2<sup>32</sup></pre>", "```\n2^32\n```"],
    [
      "<pre><span class='code-line line-number'>a\n</span><span class='code-line line-number'>7</span></pre>",
      "```\na\n7\n```",
    ],
    ["<div><pre class=src-line-numbers>1\n2</pre><pre>a\nb</pre></div>", "```\na\nb\n```"],
    ["<div class='whitespace-pre-wrap font-mono'>a\n b</div>", "```\na\n b\n```"],
    ["<pre>`&#x202a;``\n&lt;b></pre>", "````\n```\n<b>\n````"],
    ["<pre><span class=line><span style=user-select:none>1</span>7</span></pre>", "```\n7\n```"],
  ])("%s", spells);
});

describe("tables", () => {
  const head = "| A | B |\n| --- | --- |\n";
  test.each([
    [
      "<table><thead><tr><th>A<th>B<tbody><tr><td>1<td>2<tfoot><tr><td>3<td>4</table>",
      `${head}| 1 | 2 |\n| 3 | 4 |`,
    ],
    [
      "<table><caption>Sizes<tr><th>A<th>B<tr><td rowspan=2>1<td>2<tr><td>3</table>",
      `Sizes\n\n${head}| 1 | 2 |\n| 1 | 3 |`,
    ],
    [
      "<table><tr><th>A<th>B<tr><td><p>1<p>2<td><pre>a\nb</pre></table>",
      `${head}| 1<br>2 | \`a\`<br>\`b\` |`,
    ],
    ["<table><tr><th>A<td>1<tr><th>B<td>2</table>", "|  |  |\n| --- | --- |\n| A | 1 |\n| B | 2 |"],
    [
      "<table><tr><th>A<th>B<tr><td><i title=Yes></i><td><ul><li>1<li>2</ul></table>",
      `${head}| Yes | - 1<br>- 2 |`,
    ],
    ["<table><tr><th>A<th>B<tr><td>1<td><table><tr><td>2<td>3</table></table>", `${head}| 1 | 2 \\| 3 |`],
    [
      "<table><tr><th>A<th>B<tr><td>1<td><select><option value=''>Pick<option>S<option>L</select></table>",
      `${head}| 1 | S / L |`,
    ],
    ["<table role=presentation><tr><td>A<td>B<tr><td>1<td>2</table>", "A\n\nB\n\n1\n\n2"],
    ["<table><tr><td>Left<td><h2>Right</h2><tr><td>1<td>2</table>", "Left\n\n## Right\n\n1\n\n2"],
  ])("%s", spells);
});

describe("in a main part", () => {
  const inMain = (html) => markdownOf(`<main><h1>Tea</h1><div>${paragraphs("tea", 12)}</div>${html}</main>`);

  test.each([
    '<div class="menu">Sought</div>',
    '<ul class="related"><li><a href="/a">Sought</a></ul>',
    '<div class="gdpr">Sought</div>',
    '<div id="comments">Sought</div>',
    '<article>A card</article><section class="comments">Sought</section>',
    '<aside class="warning">Sought</aside>',
    "<aside>Sought</aside>",
    "<footer>Sought</footer>",
    `<div hidden>${"<p>Sought, in short lines".repeat(20)}</div>`,
    "<button>Shipping</button><div hidden>Sought</div>",
    "<button>Sought</button><div hidden>Only to Norway</div>",
    "<dl><dt><button>Sought</button><dd>Yes</dl>",
    "<footer><time>Sought</time> <a href=/a>by somebody else</a></footer>",
    "<form><label>Sought (+£2)</label><textarea></textarea></form>",
    "<form><p>Sought, £5</p><button>Buy</button></form>",
    '<div class="signature">Sought()</div>',
    '<div class="share">Sought <a href=/a>a</a> <a href=/b>b</a></div>',
    '<article><div class="comment">Sought</div></article>',
    "<h2>Abroad</h2><div hidden>Sought</div>",
    '<a data-bs-target="#x">More</a><p>Then</p><div id="x" style="display: none">Sought</div>',
    '<button aria-expanded="false">Sought</button>',
    "<details><summary>More</summary>Sought</details>",
    "<p>When you have filled it in, press <button>Sought</button>.",
    '<p><svg></svg><span class="sr-only">Sought</span>',
    '<p>Was <del aria-hidden="true">Sought</del><span class="screen-reader-text">Cheaper</span>',
    "<table><tr><th>A<th>B<tr hidden><td>1<td>Sought</table>",
    `<div hidden>${prose("Sought")}</div>`,
    '<button aria-expanded="false">Sought, and is that all that there is?</button>',
  ])("%s stays", (html) => expect(inMain(html)).toContain("Sought"));

  test.each([
    "<nav>Sought</nav>",
    '<div role="toolbar">Sought</div>',
    "<aside><a href=/a>Sought</a></aside>",
    "<form><p>Sought<input type=email></form>",
    "<form><label>Sought<input></label></form>",
    '<div class="share"><a href=/a>Sought</a> <a href=/b>Mail</a></div>',
    '<div class="tableOfContents_x"><a href=#a>Sought</a></div>',
    '<a class="mw-jump-link" href=#a>Sought</a>',
    '<div class="slick-cloned">Sought</div>',
    '<i class="material-icons">Sought</i>',
    "<button>Sought</button>",
    "<div hidden>Sought</div>",
    '<span class="sr-only">Sought</span>',
    `<dialog>${prose("Sought")}</dialog>`,
    "<noscript>Sought</noscript>",
  ])("%s goes", (html) => expect(inMain(html)).not.toContain("Sought"));

  test("the comments on an article go, unless they are most of the page", () => {
    const thread = (count) =>
      markdownOf(
        `<main><article><h1>Tea</h1>${paragraphs("tea", 3)}</article><div class="comments">${paragraphs("milk", count)}</div></main>`,
      );
    expect(thread(2)).not.toContain("milk");
    expect(thread(20)).toContain("milk 19");
  });

  test("what React streams stands in its place", () => {
    const waiting = '<!--$?--><template id="B:0"></template><p>Loading…</p><!--/$-->';
    const part = '<div hidden id="S:0"><p>Two</p></div><script>$RC("B:0","S:0")</script>';
    spells(`<main><p>One</p>${waiting}<p>Three</p></main>${part}`, "One\n\nTwo\n\nThree");
  });
});

describe("without a main part", () => {
  test("a name takes out a small element, but not one with much of the prose", () => {
    const page = (count) =>
      markdownOf(
        `<div>${paragraphs("tea", 4)}</div><div>${paragraphs("tea", 4)}</div><div class="promo">${paragraphs("milk", count)}</div>`,
      );
    expect(page(1)).not.toContain("milk");
    expect(page(8)).toContain("milk");
  });

  test("a name takes nothing out of the midst of a text", () => {
    expect(markdownOf(`${paragraphs("tea", 8)}<div class="promo">Milk</div><p>More`)).toContain("Milk");
  });

  test("the text is found in its frame, and gets the title from the page's header", () => {
    const markdown = markdownOf(
      `<header><h1>Tea</h1></header><div>Open daily</div><div>${paragraphs("tea", 12)}</div>`,
    );
    expect(markdown).toMatch(/^# Tea\n\nA sentence/);
  });

  test("the line under that title comes with it", () => {
    spells(
      '<div id="header"><h1>tea(1)</h1><p>Brews tea<nav>Home</nav></div><p>Hot',
      "# tea(1)\n\nBrews tea\n\nHot",
    );
  });

  test("a section keeps its header", () => {
    spells("<header>Logo</header><section><header><h2>Tea</h2></header>Hot</section>", "## Tea\n\nHot");
  });
});

test("a block that stands once for each size of screen is given once", () => {
  const twins = `<p class="md:hidden">${prose("tea")}<p class="hidden md:block">${prose("tea")}`;
  spells(`${twins}<p>Buy</p>${twins}`, `${prose("tea")}\n\nBuy\n\n${prose("tea")}`);
});

test("a block that a page says twice stands twice", () => {
  spells(`<p>${prose("nuts")}<p>Tart<p>${prose("nuts")}`, `${prose("nuts")}\n\nTart\n\n${prose("nuts")}`);
});

test("a list of links stays if it is most of a main part, whatever it is named", () => {
  const links = "<a href=/a>Green tea</a> <a href=/b>Black tea</a>";
  expect(markdownOf(`<main><h1>Shop</h1><div class=popular>${links}</div></main>`)).toContain("Black tea");
});

test("given parts are written whole, each by itself", () => {
  const tree = readTree(
    "<title>No</title><nav>Menu</nav><main><table><tr><td>1<td>2</table><p hidden>Shy</main>",
  );
  const blocksOf = (parts) => pageBlocks(tree, "http://a.test/", parts).blocks;
  expect(blocksOf([tree.root])).toEqual(["Menu", "1", "2", "Shy"]);
  expect(blocksOf(tree.elements.filter(({ tag }) => tag === "td"))).toEqual(["1", "2"]);
});

test("a text that is cut leaves no code open", () => {
  const { blocks } = read(`<p>${"a ".repeat(249_990)}<code>&lt;img src=x> ${"b ".repeat(100)}</code>`);
  expect(blocks[0].slice(-40)).not.toContain("<img");
});

// Each of these took many seconds, or all the memory, in some version. The suite's own time limit catches that.
test.each([
  ["code in each row", `<table><tr><th>A<th>B${"<tr><td>1<td><pre>a</pre>".repeat(6000)}`],
  ["spaces in a cell", `<table><tr><th>A<th>B<tr><td>1${"&nbsp;".repeat(100_000)}2`],
  ["spans", `<table><tr>${"<th rowspan=9000 colspan=90>A".repeat(9000)}${"<tr><td>1".repeat(9000)}`],
  ["indented lines", `${"<ol start=99999999><li>".repeat(200)}<pre>${"a\n".repeat(400_000)}`],
  ["long links", `<base href=/${"a".repeat(1900)}/>${"<a href=x>a</a><a href=y>b</a>".repeat(9000)}`],
  ["comments in TeX", `a<script type=math/tex>${"%".repeat(400_000)}</script>`],
])("a page of %s is read, within the limit", (_, html) => {
  const { length } = markdownOf(html);
  expect([length > 0, length < 501_000]).toEqual([true, true]);
});

test("a text that is cut closes its fence, and says so", () => {
  const { blocks, isCut } = read(`<pre>${"a line\n".repeat(80_000)}</pre>`);
  expect([blocks[0].slice(-4), blocks[0].length < 500_010, isCut]).toEqual(["\n```", true, true]);
  expect(read("<i></i>".repeat(90_000)).isCut).toBe(true);
});

test.each(["<blockquote>", "<ul><li>", "<table><tr><td>", "<b>", "<a href=/a><div>"])(
  "%s may be nested without end",
  (tags) => {
    expect(markdownOf(`${tags.repeat(2000)}Deep`)).toContain("Deep");
  },
);
