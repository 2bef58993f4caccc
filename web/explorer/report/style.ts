/** The colours are those of the app's light theme. A report is for paper, so it has no dark one. */
export const STYLE = `
:root {
  color-scheme: only light;
  --text: #171a26; --quiet: #575e72; --line: #e5e2da; --raised: #f4f2ed; --link: #3541bd;
  --ok: #00705d; --warning: #925500; --error: #c0152c;
  font: 15px/1.5 Inter, system-ui, "Helvetica Neue", "Segoe UI", Roboto, Arial, sans-serif;
  color: var(--text);
  background: #fbfaf7;
  print-color-adjust: exact;
  -webkit-print-color-adjust: exact;
}
* { box-sizing: border-box; margin: 0; padding: 0; }
main { max-width: 940px; margin: 32px auto; padding: 56px 64px; border: 1px solid var(--line); border-radius: 12px; background: #fff; overflow-wrap: anywhere; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
p a { text-decoration: underline; text-decoration-color: #c4c2bc; text-underline-offset: 2px; }
ul, ol { list-style: none; }
code { font: 0.86em ui-monospace, "SF Mono", Menlo, Consolas, monospace; }
h1 { margin: 0.15em 0; font-size: 2.1rem; line-height: 1.15; letter-spacing: -0.02em; }
h2 { font-size: 1.35rem; letter-spacing: -0.01em; }
h3 { font-size: 1.03rem; }
h4 { font-size: 1em; font-weight: 600; }
h4 code { font-size: 0.95em; font-weight: 700; }
h1 a, h3 a, dt a { color: inherit; }
section { margin-top: 2.4rem; }
section > h2 { margin-bottom: 0.6rem; padding-bottom: 0.35rem; border-bottom: 2px solid var(--text); }
section > p + p { margin-top: 0.5em; }
.quiet { color: var(--quiet); } .ok { color: var(--ok); } .warning { color: var(--warning); } .error { color: var(--error); }
.small { font-size: 0.87rem; }
.kicker { color: var(--link); font-size: 0.8rem; font-weight: 650; letter-spacing: 0.09em; text-transform: uppercase; }
.line { display: flex; gap: 1rem; align-items: baseline; }
.line > :first-child { flex: 1; min-width: 0; }
.points { font-variant-numeric: tabular-nums; white-space: nowrap; }
.caution { margin-top: 1rem; padding: 0.5rem 0.9rem; border-left: 3px solid #b06a00; background: #fdf5e6; }

.grades { display: flex; gap: 2.5rem; align-items: center; margin-top: 1.6rem; }
.score { position: relative; flex: none; width: 9.5rem; height: 9.5rem; display: grid; place-content: center; text-align: center; }
.score svg { position: absolute; inset: 0; fill: none; stroke-width: 8; rotate: -90deg; }
.score strong { font-size: 3.1rem; line-height: 1; letter-spacing: -0.03em; }
dl { flex: 1; display: grid; grid-template-columns: auto 1fr auto; gap: 0.45rem 1rem; align-items: center; }
dd strong { display: block; font-size: 1.15rem; text-align: end; }
.meter { height: 8px; border-radius: 4px; background: var(--line); }
.meter div { height: 100%; border-radius: inherit; background: currentcolor; }
.meter .warning, svg.warning { color: #c98200; }
figure { margin-top: 1.6rem; }
figure svg { display: block; width: 100%; height: auto; border: 1px solid var(--line); border-radius: 8px; }
figcaption { margin-top: 0.4rem; }

.first { counter-reset: first; }
.first > li { position: relative; padding: 0.7rem 0 0.7rem 2.5rem; border-bottom: 1px solid var(--line); }
.first > li:last-child { border: 0; }
.first > li::before { counter-increment: first; content: counter(first); position: absolute; left: 0; width: 1.65rem; line-height: 1.65rem; border-radius: 50%; background: var(--text); color: #fff; font-size: 0.87rem; font-weight: 650; text-align: center; }

article { padding: 0.9rem 0; border-bottom: 1px solid var(--line); }
article > ul, .cause, details { margin-top: 0.5rem; font-size: 0.87rem; }
.cause { padding-left: 0.8rem; border-left: 3px solid var(--line); }
details .cause, .cause details { font-size: 1em; }
.cause details { margin: 0; }
.why { display: block; font-weight: 400; }
article:last-child { border: 0; padding-bottom: 0; }
.summary { margin-top: 1.2rem; }
.places li { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1rem; padding: 0.1rem 0; }
.places li > :only-child { grid-column: 1 / -1; }
.paths { columns: 2; gap: 1rem; }
summary { width: fit-content; color: var(--link); cursor: pointer; }
.passed { margin-top: 0.7rem; }
.notes li { margin: 0.3em 0 0 1.1em; list-style: disc; }
.on-paper { display: none; }

@media screen and (width <= 700px) {
  main { margin: 0; padding: 24px 16px; border: 0; border-radius: 0; }
  h1 { font-size: 1.6rem; }
  .grades { flex-direction: column; gap: 1rem; }
  dl { width: 100%; }
  .places li { display: block; padding: 0.25rem 0; }
  .places li > * { display: block; }
  .paths { columns: 1; }
}

@page {
  margin: 16mm 16mm 18mm;
  @bottom-right { content: counter(page) " / " counter(pages); color: #575e72; font: 8pt system-ui, sans-serif; }
}
@media print {
  :root { font-size: 9.5pt; background: none; }
  main { max-width: none; margin: 0; padding: 0; border: 0; }
  h2, h3, h4, header, summary, .advice { break-after: avoid; }
  li, figure, header, .advice, .cause, .grades, #first, .passed, article:not(:has(.cause)) { break-inside: avoid; }
  details:not([open]) { display: none; }
  details:not([open]) + .on-paper { display: block; margin-top: 0.3rem; }
}
`;
