// What makes the demo worth crawling: media, redirects, and the faults that real sites gather.

/** More HTML, for every page of the shop. */
export const SHOP_TEMPLATE =
  '<script src="/assets/basket.js"></script><p><a href="/shop/delivery">Delivery and returns</a> · <a href="/shop/basket">Basket</a></p>';

/** More HTML, for one page. */
export const EXTRAS: Record<string, string> = {
  "/visit/": '<p><a href="/files/garden-map.pdf">Garden map (PDF)</a></p>',
  "/plants/": '<p>Not sure what to grow? Try the <a href="/plants/finder">plant finder</a>.</p>',
  "/visit/tickets": '<p><a href="/visit/questions#refunds">Can I get a refund?</a></p>',
  "/visit/questions": '<h2 id="dogs">Can I bring a dog?</h2>',
  "/visit/getting-here": '<p><a href="/visit/questions#dogs">Coming with a dog</a></p>',
  "/visit/group-visits": '<p><a href="/visit/book">Book a guided tour</a></p>',
  "/gardens/palm-house": '<video src="/media/palm-house.webm" controls preload="none"></video>',
  "/gardens/orchard": '<img src="/images/apple-day.jpg" alt="Apple day">',
  "/gardens/woodland": '<p><a href="/arboretum">Our trees</a> were once Larkfield Arboretum.</p>',
  "/learn/audio-trail": '<audio src="/media/dawn-chorus.mp3" controls preload="none"></audio>',
  "/learn/schools": '<p><a href="/files/teachers-pack.pdf">Teachers’ pack (PDF)</a></p>',
  "/about/history": '<img src="/images/old-gate.svg"><p>Until 1998 we were Larkfield Arboretum.</p>',
  "/about/volunteering": '<p><a href="/news">Read our news</a></p>',
  "/journal/laying-a-hedge": '<p><a href="/learn/hedge-laying">Join the hedge-laying course</a></p>',
};

export const REDIRECTS: Record<string, string> = {
  "/news": "/journal/",
  "/arboretum": "/trees",
  "/trees": "/plants/trees/",
};

/** The path that always answers 500. */
export const FAILING = "/visit/book";

export const SLOW_MS: Record<string, number> = { "/shop/gifts/gift-membership": 1100 };

/** Files that only have a type and a size: their bytes are zeros. */
export const BLANK_FILES: Record<string, [type: string, bytes: number]> = {
  "/assets/text.woff2": ["font/woff2", 31_400],
  "/assets/headings.woff2": ["font/woff2", 22_900],
  "/files/garden-map.pdf": ["application/pdf", 840_000],
  "/files/teachers-pack.pdf": ["application/pdf", 1_260_000],
  "/media/palm-house.webm": ["video/webm", 3_400_000],
  "/media/dawn-chorus.mp3": ["audio/mpeg", 1_150_000],
};
