/** What the demo site is about: a botanic garden that does not exist. */
export const SITE_NAME = "Larkfield Gardens";

const list = (names: string): string[] => names.split(/,\s*/);

/** Sections of plain pages, by folder. */
export const SECTIONS = {
  visit: {
    title: "Visit",
    pages: list("Opening hours, Tickets, Getting here, Accessibility, Café, Group visits, Questions"),
  },
  gardens: {
    title: "The gardens",
    pages: list(`Walled garden, Palm house, Rock garden, Water meadow, Orchard, Winter walk, Kitchen garden,
      Rose terrace, Woodland`),
  },
  learn: {
    title: "Learn",
    pages: list("Schools, Pruning course, Botanical drawing, Seed saving, Beekeeping, Audio trail"),
  },
  about: { title: "About", pages: list("History, Conservation, Volunteering, Contact, Privacy") },
};

export const COLLECTIONS = {
  Trees: list(`English oak, Silver birch, Copper beech, Ginkgo, Dawn redwood, Tulip tree, Paperbark maple,
    Scots pine, Rowan, Hornbeam, Handkerchief tree, Cedar of Lebanon, Sweet chestnut, Black mulberry, Yew`),
  Perennials: list(`Foxglove, Hellebore, Peony, Lupin, Delphinium, Coneflower, Hosta, Astrantia, Verbena,
    Japanese anemone, Globe thistle, Yarrow`),
  Alpines: list("Gentian, Edelweiss, Saxifrage, Pasque flower, Houseleek, Thrift, Lewisia"),
  Ferns: list("Royal fern, Hart's tongue, Maidenhair, Tree fern, Ostrich fern, Lady fern"),
  Herbs: list("Rosemary, Lovage, Borage, Sweet cicely, Angelica, Thyme, Hyssop, Sorrel"),
};

export const DEPARTMENTS = {
  Seeds: list("Meadow mix, Sweet peas, Heritage tomatoes, Cornflowers, Runner beans, Poppies, Sunflowers"),
  Tools: list("Secateurs, Copper trowel, Watering can, Dibber, Hand fork"),
  Gifts: list("Orchard honey, Flower press, Wall calendar, Gift membership"),
};

export const TAGS = list("Seasons, Wildlife, How to, Science");

/** Newest first. */
export const POSTS =
  list(`Frost on the winter walk, Counting the garden's owls, How to plant a bare-root rose,
  What tree rings remember, The last of the apples, Hedgehog highways, Making leaf mould, Why leaves turn red,
  Dahlias at their peak, Moths after dark, Taking summer cuttings, Inside the seed bank, Cutting the meadow,
  Dragonflies return, Watering less, Mapping the fungi, The wisteria wakes, A year in the hives,
  Sowing under glass, Pollen under the microscope, First snowdrops, The dawn chorus, Laying a hedge,
  Notes from the herbarium`);

export const SENTENCES = [
  "The beds here face south, and are the first to warm in spring.",
  "Our records for this part of the garden go back to 1887.",
  "It does best in free-draining soil, with a mulch of leaf mould in autumn.",
  "Bees and hoverflies visit from the first mild days until the frosts.",
  "The paths are level gravel, with a bench every hundred metres.",
  "Seed is collected each September and shared with other gardens.",
  "We use no peat, and water only in the first year after planting.",
  "Come early in the day, when the light is low and the walks are quiet.",
  "Volunteers label, weed and survey the collection every week.",
];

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
