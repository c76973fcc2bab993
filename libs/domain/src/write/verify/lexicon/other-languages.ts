import { wordSet } from '../../grammar/word-set.js';

/** Outside English the verifier knows only these few words, and else compares spellings. */
export const FOREIGN_NEGATORS: ReadonlySet<string> =
  wordSet(`nicht kein keine keinen keinem keiner nie niemals
  ne pas jamais aucun aucune non mai nunca não niet geen nooit inte ikke nigdy değil не нет никогда ні
  不 没 沒 ない ません なかっ 안 못 않 없 لا لم لن ليس לא नहीं`);

export const FOREIGN_FIRST_PERSON: ReadonlySet<string> =
  wordSet(`ich mein meine meinen je mon ma mes yo mi mis
  io mio mia eu meu minha ik mijn jag jeg я мой моя меня 我 私 僕 나는 저는`);

export const FOREIGN_USER: ReadonlySet<string> =
  wordSet(`benutzer benutzerin nutzer nutzerin benutzers nutzers utilisateur
  utilisatrice usuario usuaria usuário utente gebruiker användaren brugeren brukeren käyttäjä kullanıcı uživatel użytkownik пользователь пользователя
  用户 用戶 使用者 ユーザー 사용자 사용자는 사용자의`);

/** The commonest forms of "to be" and "to have", articles, and particles. */
export const FOREIGN_FUNCTION_WORDS: ReadonlySet<string> =
  wordSet(`der die das des dem den ein eine einen einem ist bin
  hat habe und mit nach im zu le la les un une du de est suis ai et à au en el los las una es soy tiene tengo
  y con il lo di è sono ha ho e um uma tem tenho het een heeft heb в на и у с есть
  的 了 是 在 有 和 也 很 个 一个 一只 は が を に の で と も です ます だ いる てい ている いま す し た て`);

const DAY_WORDS = [
  [-1, /昨天|昨日|어제|вчера|\b(?:gestern|hier|ayer|ieri|ontem|gisteren|wczoraj)\b/i],
  [0, /今天|今日|오늘|сегодня|\b(?:heute|aujourd|hoy|oggi|hoje|vandaag|dzisiaj)\b/i],
  [1, /明天|明日|내일|завтра|\b(?:morgen|demain|mañana|domani|jutro)\b|amanhã/i],
] as const;

/** How many days from today lie the days that the text names. */
export function foreignDayOffsets(text: string): number[] {
  return DAY_WORDS.filter(([, words]) => words.test(text)).map(([offset]) => offset);
}
