/** A file of its own, since the Content-Security-Policy allows no inline style. The colours are the app's. */
export const DOCS_STYLE = `
:root { color-scheme: light dark; --line: light-dark(#e5e2da, #262f47); --quiet: light-dark(#575e72, #a0aac1); }
body { max-width: 60rem; margin: auto; padding: 1rem 1rem 4rem; font: 15px/1.5 system-ui, sans-serif;
  background: light-dark(#fbfaf7, #0e1320); color: light-dark(#171a26, #eef1f8); overflow-wrap: anywhere; }
a, .method { color: light-dark(#3541bd, #a3bbff); }
nav { display: flex; flex-wrap: wrap; gap: 0 1rem; }
h2 { margin-top: 2.5rem; }
h3 { margin: 1rem 0 0.25rem; font-size: 1em; }
code, .method { font: 0.9em ui-monospace, Menlo, Consolas, monospace; }
.method { display: inline-block; width: 4.5em; font-weight: 700; }
details { border-top: 1px solid var(--line); padding: 0.5rem 0; }
summary { cursor: pointer; }
details > div { padding: 0 0 0.5rem 1rem; }
ul { margin: 0.25rem 0; padding-left: 1rem; list-style: none; border-left: 1px solid var(--line); }
li > code { font-weight: 700; }
.quiet { color: var(--quiet); margin-left: 0.5em; }
`;
