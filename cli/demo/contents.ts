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
