declare module "html-encoding-sniffer" {
  export default function sniff(
    bytes: Uint8Array,
    options?: { xml?: boolean; transportLayerEncodingLabel?: string; defaultEncoding?: string },
  ): string;
}

/** Each bundler is told to read this as text, since it runs in the crawled page. */
declare module "axe-core/axe.min.js" {
  const source: string;
  export default source;
}
