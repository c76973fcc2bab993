import { wordGroups, wordSet } from '../../grammar/word-set.js';

/** Nouns that name a property with one value, whatever kind of word the value is. */
export const ATTRIBUTES: ReadonlySet<string> = wordSet(`
  name title address email number username handle password code pin id key url domain host hostname
  port path directory folder branch version region zone timezone location floor room size colour theme
  mode level status priority severity plan tier language currency format font price cost rate fee rent
  salary budget limit quota threshold timeout interval period length weight height age score count
  deadline date time day birthday anniversary target dose dosage balance default major capacity
  frequency schedule policy provider model type method pronoun pronouns nickname surname record total
  strategy cadence ttl ip endpoint prefix label slogan motto tagline codename quantity amount discount
  mileage rating rank grade shift hour income allowance premium`);

/** Their values are names or numbers, but one may have several. */
export const MANY_VALUED: ReadonlySet<string> = wordSet(`
  hobby interest passion goal dream skill strength weakness problem issue concern question idea option
  example reason thing task step feature bug favourite inspiration motivation hero allergy member`);

/** When a thing is, rather than what: their value needs no further word in the key. */
export const TIMES: ReadonlySet<string> = wordSet('deadline date time day birthday anniversary');

export const SYNONYMS: ReadonlyMap<string, string> = wordGroups({
  favourite: 'favorite fave fav',
  colour: 'color',
  neighbour: 'neighbor',
  manager: 'boss supervisor',
  lead: 'leader head',
  database: 'db',
  production: 'prod',
  repository: 'repo',
  email: 'e-mail',
  phone: 'mobile cell telephone',
  mother: 'mum mom',
  father: 'dad',
  child: 'kid',
  flat: 'apartment',
  bike: 'bicycle',
  standup: 'stand-up',
  wifi: 'wi-fi',
  'on-call': 'oncall',
  maximum: 'max',
  minimum: 'min',
  film: 'movie',
  owner: 'ownership',
});

/** Whole keys that other wordings of the same topic use. */
export const KEY_SYNONYMS: ReadonlyMap<string, string> = wordGroups({
  employer: 'workplace company',
  deadline: 'due.date',
  'project.name': 'project.codename',
  surname: 'last.name family.name',
  occupation: 'job job.title title role position profession',
  residence: 'home home.location city home_city base',
  email: 'email.address',
  address: 'home.address',
  'phone.number': 'number',
  timezone: 'time.zone',
  manager: 'line_manager',
  editor: 'ide code_editor text_editor',
  os: 'operating_system',
  ci: 'ci_system ci.provider ci_tool',
  cloud: 'cloud.provider hosting.provider',
});

export const TIME_UNITS: ReadonlySet<string> = wordSet(
  'ms millisecond second sec minute min hour day week month year decade time',
);
export const WEEKDAYS: ReadonlySet<string> = wordSet(
  'monday tuesday wednesday thursday friday saturday sunday weekday weekend',
);
export const APPROXIMATORS: ReadonlySet<string> = wordSet(
  'about around roughly approximately nearly almost over exactly only some',
);
export const CURRENCIES: ReadonlySet<string> = wordSet(
  'euro dollar pound franc yen rupee usd eur gbp',
);
export const STREETS: ReadonlySet<string> = wordSet(
  'street st road rd avenue ave lane drive boulevard way crescent close terrace',
);
/** What people think of a value, which is never the value itself. */
export const JUDGEMENTS: ReadonlySet<string> = wordSet(`
  good bad great fine awful terrible wrong right correct incorrect high low long short big small huge
  tight cheap expensive easy hard simple weak strong slow fast old new unusual common unique important
  secret private confidential invalid valid unknown flexible firm final close soon near due insane crazy
  reasonable fair generous strict secure safe same different unchanged ready nice cool`);
