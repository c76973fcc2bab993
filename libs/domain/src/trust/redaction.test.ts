import { expect, it } from 'vitest';
import { tellsOnlyOfRedaction } from './redaction.js';

const SOURCE = 'It is [redacted credential]';

it.each([
  "The user's password for the Norvik wiki is [redacted credential].",
  "The user's card number is.",
  'The user shared an API key.',
  'Use [redacted credential]',
])('finds nothing but a redaction in %j', (statement) => {
  expect(tellsOnlyOfRedaction(statement, SOURCE)).toBe(true);
  expect(tellsOnlyOfRedaction(statement, 'Nothing was taken out.')).toBe(false);
});

it.each([
  'The user paid for the Lisbon trip with [redacted card].',
  'The PIN is [redacted credential], and the user banks with Norvik.',
  'The user is vegan.',
])('finds more in %j', (statement) => {
  expect(tellsOnlyOfRedaction(statement, SOURCE)).toBe(false);
});
