// What pages do with their scripts, followed from the first request to the graph.
import { build } from "esbuild";
import { compile } from "svelte/compiler";
import { describe, expect, test } from "vitest";
import { crawl } from "../../cli/library/library.ts";
import { chromiumPath } from "../support/browser/chromium.ts";
import { at, findingsOf, paths } from "../support/crawl.ts";
import { delayed, file, page, serveSite } from "../support/site.ts";

process.env.SITELUME_BROWSER = chromiumPath();

const INTRO = "<p>Our ferries sail from the old harbour to all the islands, every day of the year.</p>";
const data = (value) => file("application/json", JSON.stringify(value));
/** A page whose code can call `link(href)`, and `load(url)` for JSON. */
const scripted = (code, html = "") => `<!doctype html><title>Ferries</title><body>${html}<div id="view"></div>
  <script>
    function link(href, parent = view) {
      const anchor = parent.appendChild(document.createElement("a"));
      anchor.href = anchor.textContent = href;
    }
    const load = async (url, init) => (await fetch(url, init)).json();
  </script><script>${code}</script>`;

async function rendered(routes, options) {
  const site = await serveSite({ "/skye": page("Skye"), "/mull": page("Mull"), ...routes });
  const graph = await crawl(site.url, { render: "auto", ...options });
  return {
    site,
    graph,
    pages: paths(graph.nodes.filter(({ verdict }) => verdict === "ok")).sort(),
    found: (kind) => paths(findingsOf(graph, kind)).sort(),
  };
}

describe("links are found", () => {
  test.each([
    ["in a page that is empty until its script runs", { "/": scripted('link("/skye"); link("/mull")') }],
    [
      "after one slow request has led to another",
      {
        "/": scripted('load("/season").then(load).then((all) => all.forEach((href) => link(href)))'),
        "/season": delayed(600, data("/season/winter")),
        "/season/winter": delayed(600, data(["/skye", "/mull"])),
      },
    ],
    ["when a timer adds one late", { "/": scripted('link("/skye"); setTimeout(link, 2000, "/mull")') }],
    [
      "in shadow roots, however deep",
      {
        "/": scripted(`let root = view;
          for (const href of ["/skye", "/mull"]) {
            root = root.appendChild(document.createElement("section")).attachShadow({ mode: "open" });
            link(href, root);
          }`),
      },
    ],
    [
      "that wait to come into view, or for the end of the page",
      {
        "/": scripted(
          `new IntersectionObserver((entries) => entries.some((each) => each.isIntersecting) && link("/skye")).observe(later);
          addEventListener("scroll", () => view.getBoundingClientRect().top <= innerHeight && link("/mull"));`,
          '<hr style="margin-bottom: 4000px"><hr id="later" style="margin-bottom: 4000px">',
        ),
      },
    ],
    [
      "in a body that a script adds to the server's menu and text",
      {
        "/": scripted('load("/offer").then(link)', `<nav><a href="/skye">Skye</a></nav>${INTRO}`),
        "/offer": data("/mull"),
      },
    ],
  ])("%s", async (_, routes) => {
    const { pages, graph } = await rendered(routes);
    expect([pages, graph.graph.findings]).toEqual([["/", "/mull", "/skye"], []]);
  });
});

// One page is seldom read too soon, so this gives the crawl a few hundred chances to do so.
test("no page is read between the end of a request and the moment when its script gets the answer", async () => {
  const routes = Array.from({ length: 20 }, (_, n) => `/route/${n}`);
  const { graph } = await rendered(
    {
      "/": page("Ferries", ...routes),
      "*": ({ url }) => {
        if (url.includes("/stop/")) return data("A pier");
        const code = `(async () => {
          for (let stop = 0; stop < 12; stop++) await load("${url}/stop/" + stop);
          document.title = "All stops of ${url}";
        })()`;
        return routes.includes(url)
          ? scripted(code, `<p>${"Calling at a pier. ".repeat(routes.indexOf(url) + 1)}`)
          : { status: 404 };
      },
    },
    { render: "always" },
  );
  expect(graph.nodes.slice(1).map(({ title }) => title)).toEqual(routes.map((url) => `All stops of ${url}`));
});

test("with render=never no script runs, and an empty page is reported", async () => {
  const { site, pages, found } = await rendered(
    { "/": scripted('link("/skye"); load("/fares")') },
    { render: "never" },
  );
  expect([pages, found("needs-scripts"), site.count("/fares")]).toEqual([["/"], ["/"], 0]);
});

describe("routes", () => {
  test("behind #!/ are pages, and one that the router does not know is a soft 404", async () => {
    const { graph, found } = await rendered({
      "/": scripted(`const routes = { "": ["Ferries", "#!/north", "#!/", "#view"], "#!/north": ["North", "/skye", "#!/west"] };
        const [heading, ...hrefs] = routes[location.hash] ?? ["Page not found"];
        view.innerHTML = "<h1>" + heading + "</h1>";
        for (const href of hrefs) link(href);`),
    });
    expect(graph.nodes.map(({ depth }) => depth)).toEqual([0, 1, 2, 2]);
    expect(paths(graph.nodes)).toEqual(["/", "/#!/north", "/skye", "/#!/west"]);
    expect(found("soft-404")).toEqual(["/#!/west"]);
  });

  test("can be the start of a crawl", async () => {
    const site = await serveSite({
      "/": scripted(`view.innerHTML = "<h1>Stop " + location.hash + "</h1>"; link("#/"); link("#/p/3");`),
    });
    const { nodes, graph } = await crawl(`${site.url}#/p/3`, { render: "auto" });
    expect([paths(nodes), nodes[0].h1, graph.findings]).toEqual([["/#/p/3", "/"], "Stop #/p/3", []]);
  });

  test("of docsify keep a heading's ?id= as a fragment", async () => {
    const { pages } = await rendered({
      "/": scripted(`window.$docsify = {};
        view.innerHTML = location.hash.startsWith("#/fares") ? '<h1>Fares</h1><h2 id="cars">Cars</h2>' : "<h1>Guide</h1>";
        link("#/fares"); link("#/fares?id=cars");`),
    });
    expect(pages).toEqual(["/", "/#/fares"]);
  });

  test("of a Svelte app, whose server gives one shell for every address, are told from dead ones", async () => {
    const component = `<script>
        const [, kind, name] = location.pathname.split("/");
        const port = kind === "ports" && fetch("/data/" + name).then((answer) => answer.ok && answer.json());
      </script>
      <nav><a href="/">Ferries</a></nav>
      {#if kind === ""}<h1>All ports</h1><a href="/ports/oban">Oban</a><a href="/cruises">Cruises</a>
      {:else}{#await port}Loading…{:then found}
        {#if found}<h1>{found.name}</h1>{#each found.next as to}<a href="/ports/{to}">To {to}</a>{/each}
        {:else}<h1>Page not found</h1>{/if}
      {/await}{/if}`;
    const { code } = compile(component, { name: "App" }).js;
    const contents = `${code}; import { mount } from "svelte"; mount(App, { target: document.getElementById("root") });`;
    const stdin = { contents, resolveDir: import.meta.dirname };
    const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });

    const { graph, found } = await rendered({
      "*": '<!doctype html><title>Ferries</title><div id="root"></div><script type="module" src="/app.js"></script>',
      "/app.js": file("text/javascript", outputFiles[0].text),
      "/data/oban": data({ name: "Oban", next: ["tiree", "atlantis"] }),
      "/data/tiree": data({ name: "Tiree", next: ["oban"] }),
      "/data/atlantis": { status: 404 },
    });
    expect(paths(graph.nodes)).toEqual(["/", "/ports/oban", "/cruises", "/ports/tiree", "/ports/atlantis"]);
    expect(at(graph.nodes, "/ports/tiree")).toMatchObject({ h1: "Tiree", depth: 2 });
    expect(found("soft-404").filter((path) => !path.includes("probe"))).toEqual([
      "/cruises",
      "/ports/atlantis",
    ]);
    expect([found("duplicate"), found("broken")]).toEqual([[], []]);
  });
});

test("a script that sets location redirects, also to an address that is dead", async () => {
  const { graph, pages, found } = await rendered({
    "/": page("Ferries", "/timetable", "/freight"),
    "/timetable": scripted('location.assign("/sailings/")'),
    "/sailings/": scripted('link("today")'),
    "/sailings/today": page("Today"),
    "/freight": scripted('setTimeout(() => (location.href = "/cargo"), 300)'),
  });
  expect(pages).toEqual(["/", "/sailings/", "/sailings/today"]);
  expect(at(graph.nodes, "/sailings/").depth).toBe(1);
  expect(found("broken")).toEqual(["/freight"]);
});

test("an anchor that a script makes is there, and another is missing", async () => {
  const { found } = await rendered({
    "/": page("Ferries", "/fares#bicycles", "/fares#horses"),
    "/fares": scripted(
      'for (const each of document.querySelectorAll("h2")) each.id = each.textContent.toLowerCase()',
      `${INTRO}<h2>Bicycles</h2><a href="/">Home</a>`,
    ),
  });
  expect(found("missing-anchor")).toEqual(["/fares#horses"]);
});

test("an image or a chunk that a script asks for in vain is broken, but data is not", async () => {
  const { found } = await rendered({
    "/": scripted(`view.innerHTML = '<img src="/deck.png">';
      fetch("/notices.json");
      import("/seat-plan.js").catch(() => link("/skye"));`),
  });
  expect(found("broken")).toEqual(["/deck.png", "/seat-plan.js"]);
});

test("an exception is reported, and loses only the links that were still to be made", async () => {
  const { pages, found } = await rendered({
    "/": scripted('link("/booking"); link("/skye"); missingFunction(); link("/mull")'),
    "/booking": scripted("missingFunction()"),
  });
  expect(pages).toEqual(["/", "/booking", "/skye"]);
  expect([found("script-error"), found("needs-scripts")]).toEqual([["/", "/booking"], ["/booking"]]);
});

describe("a page does not hold up the crawl", () => {
  test("by polling, animating and listening to a stream for ever", async () => {
    const { site, graph, pages } = await rendered({
      "/": scripted(`link("/skye");
        new EventSource("/positions");
        setInterval(() => fetch("/wind", { cache: "no-store" }), 250);
        const countdown = view.appendChild(document.createElement("time"));
        const draw = (now) => { countdown.textContent = now; requestAnimationFrame(draw); };
        draw(0);`),
      "/positions": (_, response) =>
        void response.writeHead(200, { "content-type": "text/event-stream" }).write("data: 56N\n\n"),
      "/wind": data(4),
    });
    expect([pages, graph.nodes[0].truncated]).toEqual([["/", "/skye"], undefined]);
    expect(site.count("/wind")).toBeLessThan(50);
  });

  test("by a loop without end, which leaves the links that its server sent", async () => {
    const { pages, found } = await rendered(
      {
        "/": page("Ferries", "/stuck"),
        "/stuck": scripted("for (;;);", '<a href="/skye">Skye</a>'),
        "/skye": scripted('link("/mull")'),
      },
      { render: "always", timeout: 8 },
    );
    expect([pages, found("truncated")]).toEqual([["/", "/mull", "/skye", "/stuck"], ["/stuck"]]);
  });

  test("by dialogs, none of which is agreed to", async () => {
    const { site, pages } = await rendered(
      {
        "/": scripted(`addEventListener("beforeunload", (event) => event.preventDefault());
          alert("Gales are expected");
          if (confirm("Join the mailing list?") || prompt("Your address?")) fetch("/agreed");
          link("/skye");`),
        "/skye": scripted('link("/mull")'),
      },
      { concurrency: 1 },
    );
    expect([pages, site.count("/agreed")]).toEqual([["/", "/mull", "/skye"], 0]);
  });
});

describe("a page's requests", () => {
  test("write nothing, by any method, beacon or form", async () => {
    const { site, pages } = await rendered({
      "/": scripted(`navigator.sendBeacon("/arrived");
        addEventListener("pagehide", () => navigator.sendBeacon("/left"));
        const tries = ["POST", "PUT", "PATCH", "DELETE"].map((method) => fetch("/tickets/1", { method }));
        Promise.allSettled(tries).then(() => link("/booking"));`),
      "/booking": scripted(
        "reserve.submit()",
        '<form id="reserve" method="post" action="/reservations"></form>',
      ),
    });
    expect(pages).toEqual(["/", "/booking"]);
    expect(site.requests.filter(({ method }) => method !== "GET")).toEqual([]);
  });

  test("may post a GraphQL query, but no mutation", async () => {
    const { site, pages } = await rendered({
      "/": scripted(`const headers = { "content-type": "application/json" };
        const send = (query) => load("/graphql", { method: "POST", headers, body: JSON.stringify({ query }) });
        send("mutation Book { seat }").catch(() => send("{ nextSailing { href } }")).then(link);`),
      "/graphql": ({ method }) => (method === "POST" ? data("/skye") : { status: 400 }),
    });
    expect([pages, site.count("/graphql")]).toEqual([["/", "/skye"], 1]);
  });

  test("carry the server's cookies, which the script can read, and the script's own", async () => {
    const { site } = await rendered({
      "/": {
        headers: { "set-cookie": "port=oban" },
        body: scripted(
          'document.cookie = "seen=" + document.cookie.split("=")[1]; load("/offer").then(link)',
        ),
      },
      "/offer": data("/skye"),
    });
    const { headers } = site.requests.find(({ path }) => path === "/offer");
    expect(headers.cookie.split("; ").sort()).toEqual(["port=oban", "seen=oban"]);
  });

  test("leave no cookie that would turn later pages into another language", async () => {
    const { site } = await rendered({
      "/": scripted('link("/suomi")'),
      "/suomi": scripted('load("/choose").then(() => link("/skye"))'),
      "/choose": { headers: { "set-cookie": ["NEXT_LOCALE=fi", "port=oban"] }, body: "{}" },
    });
    expect(site.requests.find(({ path }) => path === "/skye").headers.cookie).toBe("port=oban");
  });

  test("reach nothing that is excluded, on this host or another", async () => {
    const other = await serveSite();
    const { site, pages } = await rendered(
      {
        "/": scripted(`const tries = [location.host, "${other.host}"].flatMap((host) => [
            fetch("//" + host + "/crew/rota", { mode: "no-cors" }),
            new Promise((onclose) => Object.assign(new WebSocket("ws://" + host + "/crew/chat"), { onclose })),
            new Promise((done) => Object.assign(new Image(), { onerror: done, onload: done, src: "//" + host + "/crew/photo" })),
          ]);
          Promise.allSettled(tries).then(() => link("/skye"));`),
      },
      { exclude: ["/crew/"] },
    );
    expect(pages).toEqual(["/", "/skye"]);
    expect([...site.requests, ...other.requests].filter(({ path }) => path.includes("crew"))).toEqual([]);
  });
});
