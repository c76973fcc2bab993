import { isFunctionWord, type Stretch } from '#domain';
import { matchesOf } from '../detector.js';
import { bare, isStandIn, isUnlikeAWord, looksGenerated, valueAt } from './values.js';

/** "My password for the wiki is", "I changed the passphrase to", "with password". */
const PASSWORD: RegExp =
  /\b(?:pass(?:word|phrase|code)|passwd|pw)(?:(?<verb>(?: (?:for|to|on|of|at|I use for)(?: [\w'’.@-]{1,30}){1,4}?)?(?: (?:is|was|will be|has been)|['’]s)(?: (?:now|still|just|actually|currently|(?:set|changed|reset) to))?)[:,]?| (?:for|on)(?: [\w'’.@-]{1,30}){1,4}:| to| as| -)? {1,3}/gi;
const PASSWORD_ABROAD: RegExp =
  /(?:passwort|kennwort|wachtwoord|mot de passe|contraseña|senha|password|пароль) (?:ist|lautet|is|est|c'est|es|é|è|-|—) |пароль |(?:密码|密碼)[是为為] ?|パスワードは ?|비밀번호는 /gi;
const KEY: RegExp =
  /\b(?:(?:api|access|secret|private|license|recovery|admin|master)[ _-]?key|token|secret)(?:(?: (?:for|to|on)(?: [\w'’.-]{1,30}){1,4}?)? (?:is|was)(?: now)?:?| (?:for|on)(?: [\w'’.-]{1,30}){1,4}:| to)? {1,3}/gi;
const PIN: RegExp =
  /(?:\bPIN|(?<=\b(?:[Mm]y|card|bank|ATM) )pin|\b(?:[Oo]ne-time|[Vv]erification|2FA) code|\bOTP)(?: (?:code|number))?(?:(?: for(?: \w{1,20}){1,3})? is| was| to|:) (?<value>\d{4,8})\b/g;

/** What is said about a password, as against the password itself. */
const DESCRIBES: RegExp =
  /^(?:\w{2,}(?:ed|ing|ly|ble|ive|ous|ful|less|ent|ant|ary)|\w+-\w+(?:ed|ive)|(?:in|un)?(?:correct|valid|secure|safe|known)|wrong|right|weak|strong|long|short|old|new|good|bad|fine|ok(?:ay)?|easy|hard|simple|complex|empty|blank|missing|lost|gone|forgotten|stolen|broken|hidden|shown|given|written|kept|set|reset|sent|due|unique|random|private|public|same|optional|critical|crucial|essential|vital|key|null|ready|enough|common|(?:long|short|strong|weak|bett|saf)er|case-\w+|below|above|here|there|somewhere|something|nothing|mine|yours)$/i;
const WORDS_TO_CLAUSE_END: RegExp =
  /^\p{L}[\p{L}-]{2,30}(?: \p{L}{2,30}){0,11}?(?= (?:and|but|so|if|for|by the way|btw)\b|[.,;!)](?:\s|$)|[ \t]*(?:\n|$))/u;

export function findSpoken(text: string): Stretch[] {
  return [
    ...valuesAfter(text, PASSWORD, (value, isQuoted, isStated) =>
      isStated ? isQuoted || isUnlikeAWord(value) : /\d/.test(value) && isPassword(value),
    ),
    ...valuesAfter(text, PASSWORD_ABROAD, (value, isQuoted) => isQuoted || /\d/.test(value)),
    ...valuesAfter(text, KEY, (value) => value.length >= 12 && looksGenerated(value)),
    ...plainPasswords(text),
    ...matchesOf(text, PIN),
  ];
}

/** With no verb to announce it, a bare number or a term such as "2FA" or "SHA-256" is none. */
function isPassword(value: string): boolean {
  return value.length >= 6 && !/^(?:[A-Z]+-?\d+|\d+-[a-z]+|.*[(=].*)$/.test(value);
}

function valuesAfter(
  text: string,
  lead: RegExp,
  accepts: (value: string, isQuoted: boolean, isStated: boolean) => boolean,
): Stretch[] {
  return [...text.matchAll(lead)].flatMap(({ 0: match, groups, index }) => {
    const written = valueAt(text, index + match.length);
    if (!written) return [];
    const { isQuoted, offset } = written;
    const value = isQuoted ? written.value : bare(written.value);
    const word = value.replace(/[!?]+$/, '');
    const isStated = groups?.verb !== undefined || (isQuoted && /(?:to|as|:) +$/.test(match));
    if (word.length < 4 || isStandIn(value) || /^\d+-[a-z\d]{1,9}$|^\w+:\/\//.test(word)) return [];
    const from = index + match.length + offset;
    return accepts(word, isQuoted, isStated) ? { from, to: from + value.length } : [];
  });
}

/** "My password is marmalade", or a phrase of such words, as against "my password is too short". */
function plainPasswords(text: string): Stretch[] {
  return [...text.matchAll(PASSWORD)].flatMap(({ 0: match, groups, index }) => {
    if (groups?.verb === undefined) return [];
    const from = index + match.length;
    const [phrase] = WORDS_TO_CLAUSE_END.exec(text.slice(from, from + 400)) ?? [];
    const words = phrase?.toLowerCase().split(' ') ?? [];
    const described = words.filter((word) => DESCRIBES.test(word)).length;
    const isDescription = words.length < 4 ? described > 0 : described > 1;
    if (!phrase || isDescription || isStandIn(phrase) || words.some(isFunctionWord)) return [];
    return { from, to: from + phrase.length };
  });
}
