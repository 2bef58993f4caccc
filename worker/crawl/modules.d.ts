// These are bundled as text: axe-core, which runs in the crawled page, and the two files of a Hunspell dictionary.
declare module "axe-core/axe.min.js" {
  const text: string;
  export default text;
}
declare module "*.aff" {
  const text: string;
  export default text;
}
declare module "*.dic" {
  const text: string;
  export default text;
}
