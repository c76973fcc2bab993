import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Page, pageOf, Ruling } from '#contracts';
import { useTrail } from '../api/pages.js';
import { request, withQuery } from '../api/request.js';
import { Choice, oneOf } from '../parts/fields.js';
import { clipped } from '../parts/format.js';
import { Section } from '../parts/heading.js';
import { Paged } from '../parts/paged.js';
import { Verdict } from '../parts/verdict.js';
import { useParameters, usePlace } from '../shell/place.js';
import type { Report } from './follow.js';

const PAGE: number = 10;
const MOST_REQUESTS: number = 10;
const NAMES = { drop: 'Rejected', correct: 'Corrected', pass: 'Passed' } as const;
const OUTCOMES = ['drop', 'correct', 'pass'] as const;

/** A page across several ingestions. Its cursor is an ingestion's place among them, and that one's own cursor. */
async function pageAcross(
  routes: readonly string[],
  outcome: Ruling['outcome'],
  from: string,
  signal: AbortSignal,
): Promise<Page<Ruling>> {
  const [place, own = ''] = from.split('.');
  const items: Ruling[] = [];
  let [at, cursor] = [Number(place), own];
  for (let requests = 0; requests < MOST_REQUESTS && items.length < PAGE; requests++) {
    const route = routes[at];
    if (route === undefined) break;
    const path = withQuery(route, { outcome, cursor, limit: PAGE - items.length });
    const page = await request('GET', path, pageOf(Ruling), { signal });
    items.push(...page.items);
    cursor = page.nextCursor ?? '';
    if (cursor === '') at++;
  }
  return { items, nextCursor: at < routes.length ? `${at}.${cursor}` : null };
}

export function Candidates({ reports }: { reports: readonly Report[] }): ReactNode {
  const { route } = usePlace();
  const [parameters, change] = useParameters();
  const trail = useTrail('candidates');
  const hasRejected = reports.some(({ memories }) => memories.rejected > 0);
  const outcome = oneOf(OUTCOMES, parameters.get('outcome') ?? (hasRejected ? 'drop' : 'pass'));
  const countOf = ({ memories }: Report): number =>
    outcome === 'drop'
      ? memories.rejected
      : memories.created + memories.reinforced + memories.quarantined;
  const fruitful = reports.filter((report) => countOf(report) > 0);
  const routes = fruitful.map(({ id }) => `${route}/ingestions/${id}/candidates`);
  const from = trail.cursors.at(-1) ?? '0';
  const query = useQuery({
    // The count makes it ask again as verdicts come in.
    queryKey: [
      routes[0],
      outcome,
      from,
      fruitful.reduce((sum, report) => sum + countOf(report), 0),
    ],
    queryFn: ({ signal }) => pageAcross(routes, outcome, from, signal),
    placeholderData: keepPreviousData,
  });
  const choice = (
    <Choice
      label="Verdict"
      value={outcome}
      options={OUTCOMES}
      nameOf={(each) => NAMES[each]}
      onChange={(next) => {
        change({ outcome: next, candidates: null });
      }}
    />
  );
  return (
    <Section title="Candidates" tools={choice}>
      <Paged
        of="candidates"
        page={[query, trail]}
        empty={
          <p className="card quiet">
            None has {outcome === 'pass' ? '' : 'been '}
            {NAMES[outcome].toLowerCase()}.
          </p>
        }
      >
        {(items) => (
          <ul className="sheet rows">
            {items.map((ruling) => (
              <li key={ruling.candidateId} className="candidate">
                {ruling.content === null ? (
                  <p className="quiet">Its words have been erased.</p>
                ) : (
                  <p className="words" dir="auto">
                    {clipped(ruling.content)}
                  </p>
                )}
                {ruling.quotes
                  .filter((quote) => quote !== ruling.content)
                  .map((quote, index) => (
                    <p key={index} className="quiet">
                      Citing <q dir="auto">{clipped(quote)}</q>
                    </p>
                  ))}
                <Verdict ruling={ruling} />
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Section>
  );
}
