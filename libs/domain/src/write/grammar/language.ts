import { wordSet } from './word-set.js';

/** The commonest words of other languages in Latin script, leaving out any that English has. */
const FOREIGN = wordSet(`
  ich und nicht ist bin das der ein eine mein meine wir habe mit je suis est les une mon mes nous avec
  pas dans et le yo soy estoy tengo mi mis el los las una que por es en vivo gusta io sono ho mio mia
  il di che non eu sou tenho meu minha não em uma moro ik mijn het een niet jag och är jestem mam nie
  się w`);
const ENGLISH = wordSet(`
  the is are was were i my we our you to of and have has it that with for this at on user`);

/** By script, then by its commonest words. A name or a dish in another script does not count. */
export function isEnglish(text: string): boolean {
  const words = text
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .filter(Boolean);
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const foreign = words.filter(
    (word) => FOREIGN.has(word) || /[^\p{Script=Latin}]/u.test(word),
  ).length;
  return foreign === 0 || english >= foreign;
}
