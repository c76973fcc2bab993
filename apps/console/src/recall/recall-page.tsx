import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Profile, Recall } from '#contracts';
import { useRead } from '../api/queries.js';
import { request } from '../api/request.js';
import { DateControl, dateIn } from '../parts/date-control.js';
import { Field, oneOf, Select, submitting, useDraft } from '../parts/fields.js';
import { counted } from '../parts/format.js';
import { Heading, Section } from '../parts/heading.js';
import { Empty, Loaded } from '../parts/states.js';
import { useParameters, usePlace } from '../shell/place.js';
import { Results } from './results.js';
import { WhyFirst } from './why-first.js';

const LEVELS = ['medium', 'low', 'high'] as const;
const ANSWERS = {
  generated: 'Written by the model',
  excerpt: 'Quoted from a result',
  unknown: 'Not known',
} as const;

export function RecallPage(): ReactNode {
  const { route } = usePlace();
  const [parameters, change] = useParameters();
  const [q, asOf] = [parameters.get('q') ?? '', dateIn(parameters.get('asOf'))];
  const [thinkingLevel, answer] = [
    oneOf(LEVELS, parameters.get('level')),
    parameters.has('answer'),
  ];
  const [draft, setDraft] = useDraft(q);
  const { data: profile } = useRead(route, Profile);
  const body = { query: q, thinkingLevel, answer, explain: true, limit: 10, ...(asOf && { asOf }) };
  // A recall counts as use and may call a model, so it is made only when it is asked for.
  const recall = useQuery({
    queryKey: [route, 'recall', body],
    queryFn: ({ signal }) => request('POST', `${route}/recall`, Recall, { body, signal }),
    enabled: q !== '',
    staleTime: Infinity,
  });
  const ask = (): void => {
    if (draft.trim() !== q) change({ q: draft.trim() });
    else if (q !== '') void recall.refetch();
  };
  return (
    <>
      <Heading
        title="Recall"
        lead="Ask as an agent would, and see how each result earned its place."
      />
      <form role="search" className="stack" onSubmit={submitting(ask)}>
        <div className="row fields">
          <div className="row fields grows joined">
            <Field label="Query" grows>
              <input
                required
                value={draft}
                placeholder="Where do I live?"
                onChange={({ target }) => {
                  setDraft(target.value);
                }}
              />
            </Field>
            <button className="primary">Recall</button>
          </div>
          <Select
            label="Thinking"
            value={thinkingLevel}
            options={['low', 'medium', 'high']}
            onChange={(level) => {
              change({ level });
            }}
          />
          <label className="check">
            <input
              type="checkbox"
              checked={answer}
              onChange={({ target }) => {
                change({ answer: target.checked ? 'yes' : null });
              }}
            />
            With an answer
          </label>
        </div>
        <DateControl
          value={asOf}
          earliest={profile?.firstSaidAt}
          onChange={(date) => {
            change({ asOf: date });
          }}
        />
      </form>
      {q === '' ? (
        <Empty
          title="What would you like to know?"
          lead="Seven channels search at once: by words, by topic, by meaning, by time and by shared names."
        />
      ) : (
        <Loaded query={recall}>{(found) => <Found recall={found} />}</Loaded>
      )}
    </>
  );
}

function Found({
  recall: { results, tokens, answer, answerKind, degraded },
}: {
  recall: Recall;
}): ReactNode {
  const [first, second] = results;
  return (
    <div className="sections">
      {degraded && (
        <p className="notice warn">
          This went without: {degraded.join(', ')}. The rest still answered.
        </p>
      )}
      {answer !== undefined && (
        <Section
          title="Answer"
          tools={answerKind && <span className="quiet">{ANSWERS[answerKind]}</span>}
        >
          <p className="card words" dir="auto">
            {answer}
          </p>
        </Section>
      )}
      {first ? (
        <>
          <WhyFirst first={first} second={second} />
          <Section
            title="Each channel’s ranks"
            tools={
              <span className="quiet">
                {counted(results.length, 'result')}, {counted(tokens, 'token')}
              </span>
            }
          >
            <Results results={results} />
          </Section>
        </>
      ) : (
        <Empty title="Nothing was found" />
      )}
    </div>
  );
}
