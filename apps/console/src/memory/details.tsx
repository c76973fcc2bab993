import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Memory } from '#contracts';
import { Bar, Facts } from '../parts/figures.js';
import { day } from '../parts/format.js';
import { Section } from '../parts/heading.js';
import { usePlace } from '../shell/place.js';

const MEASURES = [
  ['strength', 'Strength', 'Fades until it is said or used again'],
  ['confidence', 'Confidence', 'By who said it, and how often'],
  ['importance', 'Importance', 'How much it matters to keep'],
] as const;

export function Strength({ memory }: { memory: Memory }): ReactNode {
  return (
    <Section title="Standing">
      <ul className="measures">
        {MEASURES.map(([field, name, meaning]) => (
          <li key={field}>
            <span className="row apart">
              {name} <b>{Math.round(memory[field] * 100)}%</b>
            </span>
            <Bar share={memory[field]} />
            <span className="quiet">{meaning}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Details({ memory }: { memory: Memory }): ReactNode {
  const { topicKey, expiresAt, usedAt } = memory;
  const metadata = Object.entries(memory.metadata).map(
    ([name, value]) => `${name}: ${String(value)}`,
  );
  return (
    <Section title="Details">
      <Facts
        facts={[
          ['About', memory.subject],
          [
            'Topic',
            <Link to={usePlace().link('/memories', { topicKey, status: 'all' })}>{topicKey}</Link>,
          ],
          ['Origin', memory.origin],
          ['Happened', memory.occurredAt],
          ['Said', day(memory.saidAt)],
          ['Recorded', day(memory.recordedAt)],
          ['Last used', usedAt && day(usedAt)],
          ['Expires', expiresAt && day(expiresAt)],
          ['Filed by', memory.classifiedBy.model],
          ['Metadata', metadata.length > 0 && metadata.join('\n')],
          ['Id', <code>{memory.id}</code>],
        ]}
      />
    </Section>
  );
}
