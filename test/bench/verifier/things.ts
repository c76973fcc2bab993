import nlp from 'compromise';

/** The nouns of a conversation's photo captions. What a camera can see is concrete. */
export function depictedIn(messages: string[]): Set<string> {
  const captions = messages.flatMap((text) => /\[shares a \w+ of (.*)\]/.exec(text)?.[1] ?? []);
  return new Set(captions.flatMap(nounsOf));
}

/** The concrete things that both a fact and its evidence name. */
export function thingsIn(content: string, evidence: string, depicted: Set<string>): string[] {
  const said = new Set(evidence.toLowerCase().match(/[a-z]+/g));
  return nounsOf(content).filter((noun) => depicted.has(noun) && said.has(noun));
}

function nounsOf(text: string): string[] {
  const nouns: string[] = nlp(text).match('#Singular').not('#Pronoun').terms().out('array');
  return nouns.flatMap((noun) => /^([a-z]{3,})[.,]?$/.exec(noun)?.[1] ?? []);
}
