import nlp from 'compromise';

const ABSTRACT = /(?:[st]ion|ness|ment|ity|[ae]nce|ship|ing|ism|hood)$/;

/**
 * Stands in for the concrete things that a fact names: the common nouns that end a phrase with "a"
 * or "an" and have no abstract ending, if `evidence` has them too. Some, like "goal", are not concrete.
 */
export function thingsIn(content: string, evidence: string): string[] {
  const said = new Set(evidence.toLowerCase().match(/[a-z]+/g));
  const phrases: string[] = nlp(content).match('(a|an) #Adjective{0,2} #Singular+').out('array');
  return phrases
    .map((phrase) => /(\w+)\W*$/.exec(phrase)?.[1] ?? '')
    .filter((noun) => /^[a-z]{3,}$/.test(noun) && !ABSTRACT.test(noun) && said.has(noun));
}
