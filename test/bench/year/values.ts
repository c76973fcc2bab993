const list = (text: string) => text.split(/\s*[,\n]\s*/).filter(Boolean);

export const CITIES =
  list(`Leeds, Porto, Ghent, Utrecht, Bristol, Lyon, Graz, Malmö, Kraków, Valencia
  Dundee, Tampere, Bologna, Leipzig, Galway, Aarhus, Bergen, Ljubljana, Nantes, Cardiff, Toronto, Denver`);
export const COMPANIES = list(`Northwind, Halcyon Labs, Brightwater, Siemens, Kestrel Systems, Oxfam
  Fernhill, Monzo, Lumen Health, Deloitte, Quayside Media, Ardent, Philips, Tidewell, Novabank, Ocado`);
export const FRIENDS =
  list(`Priya, Tomas, Ingrid, Kwame, Lucia, Mehmet, Noor, Felix, Hana, Dmitri, Aoife
  Rafael, Sunita, Jonas, Yara, Callum, Mei, Anton, Zofia, Idris, Elena, Bruno, Farah, Gareth, Imogen
  Kenji, Leila, Marek, Nadia, Oscar, Paloma, Quentin, Rosa, Stefan, Tamar, Umar, Vera, Wendell, Ximena
  Yusuf, Zara, Arjun, Bianca, Cormac, Daria, Emeka, Freya, Goran, Helga, Ivan, Jasmin, Karim, Lotte
  Milo, Nina, Otto, Petra, Ravi, Signe, Theo`);
export const COLLEAGUES = list(`Alison, Bernard, Chloe, Declan, Esther, Fergus, Gwen, Hamish, Isobel
  Jerome, Kirsty, Lionel, Miriam, Nigel, Olivia, Patrick`);
export const SURNAMES = list('Okafor, Lindqvist, Patel, Moreau, Haddad, Novak, Brennan, Tanaka');
export const PROJECTS =
  list(`Atlas, Borealis, Cobalt, Dynamo, Ember, Falcon, Granite, Helios, Indigo
  Juniper, Kraken, Lantern, Meridian, Nimbus, Onyx, Pegasus, Quasar, Redwood, Sequoia, Tundra, Umbra
  Vortex, Willow, Xenon, Zephyr`);
export const CARS = list('Skoda Octavia, Honda Jazz, Renault Zoe, Volvo V60, Kia Niro, Ford Focus');
export const PHONES = list('Pixel 8, iPhone 15, Galaxy S23, Fairphone 5, OnePlus 12');
export const TITLES = list('data analyst, product manager, backend engineer, solutions architect');
export const EDITORS = list('Neovim, Emacs, Zed, IntelliJ, Sublime Text');
export const GYMS = list('PureGym, Ironworks, Basic-Fit, Nuffield, Bodyline');
export const BANKS = list('Barclays, Santander, Revolut, Triodos, Nationwide');
export const COLOURS = list('teal, orange, purple, green, yellow');
export const DATABASES = list('Postgres, MySQL, MongoDB, SQLite, DynamoDB');
export const TIMES = list('8:45, 9:15, 9:30, 9:45, 10:15, 10:30');
export const WEEKDAYS = list('Monday, Tuesday, Wednesday, Thursday, Friday');
export const DEADLINES = list(`16 January 2026, 6 February 2026, 27 February 2026, 13 March 2026
  17 April 2026, 22 May 2026, 19 June 2026`);
export const BIRTHDAYS = list('12 March, 29 July, 18 October, 23 January, 14 June, 30 November');

export const numbers = (from: number, step: number, prefix = '') =>
  Array.from({ length: 12 }, (_, i) => `${prefix}${(from + i * step).toLocaleString('en')}`);

/** What fills the slots of diary entries, tasks and chatter. */
export const FILLINGS: Record<string, readonly string[]> = {
  friend: FRIENDS,
  colleague: COLLEAGUES,
  dish: list(`lentil soup, ramen, mushroom risotto, shakshuka, fish tacos, gnocchi, dal, paella, pho
    a leek tart, falafel, dumplings, moussaka, laksa, pierogi, banana bread`),
  thing:
    list(`kettle, desk lamp, rain jacket, bookshelf, frying pan, backpack, doormat, toaster, drill
    umbrella, mirror, blender, suitcase, duvet, radio, printer, tent, bike lock, monitor, rug`),
  place: list(`the botanical garden, the flea market, the harbour, the science museum, the old town
    the planetarium, the garden centre, the castle, the reservoir, a pottery fair, a jazz bar, the zoo`),
  film: list(`Arrival, Paddington, Heat, Parasite, Vertigo, Dune, Amélie, Whiplash, Fargo, Spirited Away
    Casablanca, Moonlight, Alien, Roma`),
  subject:
    list(`compound interest, sourdough starters, tides, git rebase, the Hanseatic League, inflation
    heat pumps, regular expressions, black holes, composting, index funds, sleep cycles, vaccines, TLS
    plate tectonics, jazz chords, pivot tables, bird migration, noise cancelling, the offside rule`),
  paper: list(`the quarterly report, the onboarding guide, the incident review, the hiring plan
    the roadmap slides, the vendor contract, the expense claim, the release notes, the survey results`),
  bill: list(`the water bill, the parking fine, the council tax, the plumber's invoice, the gas bill
    the vet's bill, the storage fee`),
  when: list('yesterday, today, this morning, last night, this afternoon, on Saturday, on Sunday'),
  due: list('tomorrow, by Friday, on Monday, next week, by Thursday'),
  count: list('3, 4, 5, 6, 7, 8, 10, 12'),
};
