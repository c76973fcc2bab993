import { DIGEST_OPENING } from '#domain';
import { wrapInjected } from '#wire';

const OPENING: string = wrapInjected([DIGEST_OPENING]).replace(/\n[^\n]*$/, '');

/** Whether working memory has put it in place of a tool's result. */
export function isDigest(text: string): boolean {
  return text.startsWith(OPENING);
}
