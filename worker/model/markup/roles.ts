import { wordsIn } from "../text.ts";
import { keyword, type PageElement } from "./elements.ts";

/** The roles of WAI-ARIA 1.3 and of its modules for publishing and graphics, less the abstract ones. */
const ROLES = new Set([
  ...wordsIn(`
    alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
    combobox comment complementary contentinfo definition deletion dialog directory document emphasis feed
    figure form generic grid gridcell group heading image img insertion link list listbox listitem log main
    mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option
    paragraph presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search
    searchbox sectionfooter sectionheader separator slider spinbutton status strong subscript suggestion
    superscript switch tab table tablist tabpanel term text textbox time timer toolbar tooltip tree treegrid
    treeitem graphics-document graphics-object graphics-symbol`),
  ...wordsIn(`
    abstract acknowledgments afterword appendix backlink biblioentry bibliography biblioref chapter colophon
    conclusion cover credit credits dedication endnote endnotes epigraph epilogue errata example footnote
    foreword glossary glossref index introduction noteref notice pagebreak pagefooter pageheader pagelist
    part preface prologue pullquote qna subtitle tip toc`).map((role) => `doc-${role}`),
]);

/** The first role that exists among those an element names, since the later ones are fallbacks. */
export function roleOf(element: PageElement): string | undefined {
  return element.attributes.has("role")
    ? wordsIn(keyword(element, "role")).find((role) => ROLES.has(role))
    : undefined;
}
