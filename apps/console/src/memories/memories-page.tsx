import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Memory, MemoryType, Profile } from '#contracts';
import { usePage } from '../api/pages.js';
import { useRead } from '../api/queries.js';
import type { Query } from '../api/request.js';
import { DateControl, dateIn } from '../parts/date-control.js';
import { Field, oneOf, Select, submitting, useDraft } from '../parts/fields.js';
import { counted, day, number } from '../parts/format.js';
import { Heading } from '../parts/heading.js';
import { Paged } from '../parts/paged.js';
import { Empty } from '../parts/states.js';
import { useAccess } from '../shell/access.js';
import { useOverlays } from '../shell/overlays.js';
import { useParameters, usePlace } from '../shell/place.js';
import { EditDialog } from './edit-dialog.js';
import { MemoryRow } from './memory-row.js';

const TYPES = ['any', ...MemoryType.options] as const;
const STATUSES = ['active', 'superseded', 'forgotten', 'expired', 'archived', 'all'] as const;
/** These come by a link from a memory's page. */
const NARROWINGS = [
  ['topicKey', 'Topic'],
  ['sessionId', 'Session'],
] as const;

export function MemoriesPage(): ReactNode {
  const place = usePlace();
  const { mayWrite } = useAccess();
  const { showDialog } = useOverlays();
  const [parameters, change] = useParameters();
  const filter = (changes: Query): void => {
    change({ ...changes, page: null });
  };
  const [q, asOf] = [parameters.get('q') ?? '', dateIn(parameters.get('asOf'))];
  const type = oneOf(TYPES, parameters.get('type'));
  const status = asOf ? 'active' : oneOf(STATUSES, parameters.get('status'));
  const filters = {
    q,
    asOf,
    type: type === 'any' ? null : type,
    status: status === 'active' ? null : status,
    topicKey: parameters.get('topicKey'),
    sessionId: parameters.get('sessionId'),
  };
  const page = usePage(`${place.route}/memories`, Memory, { ...filters, limit: 25 });
  const { data: profile } = useRead(place.route, Profile);

  const empty = Object.values(filters).some(Boolean) ? (
    <Empty title="No memory matches" lead={q && 'A search goes by whole words.'}>
      <Link className="button" to={place.link('/memories')}>
        Clear the filters
      </Link>
    </Empty>
  ) : (
    <Empty title="No active memories" lead="They come from conversations, or you can write one.">
      {mayWrite && (
        <Link className="button primary" to={place.link('/ingest')}>
          Ingest a file
        </Link>
      )}
    </Empty>
  );
  return (
    <>
      <Heading title="Memories" lead={profile ? summaryOf(profile) : 'Counting…'}>
        {mayWrite && (
          <button
            onClick={() => {
              showDialog(<EditDialog place={place} />);
            }}
          >
            Add a memory
          </button>
        )}
      </Heading>
      <form
        role="search"
        className="stack"
        onSubmit={submitting((field) => {
          filter({ q: field('q').trim() });
        })}
      >
        <div className="row fields">
          <SearchField
            words={q}
            onClear={() => {
              filter({ q: null });
            }}
          />
          <Select
            label="Type"
            value={type}
            options={TYPES}
            onChange={(next) => {
              filter({ type: next });
            }}
          />
          <Select
            label="Status"
            value={status}
            options={STATUSES}
            disabled={asOf !== ''}
            onChange={(next) => {
              filter({ status: next });
            }}
          />
        </div>
        <DateControl
          value={asOf}
          earliest={profile?.firstSaidAt}
          onChange={(date) => {
            filter({ asOf: date });
          }}
        />
      </form>
      {NARROWINGS.map(
        ([name, label]) =>
          filters[name] !== null && (
            <p key={name} className="notice row apart">
              <span>
                {label}: <b>{filters[name]}</b>
              </span>
              <button
                className="plain"
                onClick={() => {
                  filter({ [name]: null });
                }}
              >
                Show every {label.toLowerCase()}
              </button>
            </p>
          ),
      )}
      {asOf && (
        <p className="notice">
          What held at the end of <b>{day(asOf)}</b>, whatever has changed since.
        </p>
      )}
      <Paged of="memories" page={page} empty={empty}>
        {(items) => (
          <ul className="sheet rows" aria-label="Memories">
            {items.map((memory) => (
              <MemoryRow key={memory.id} memory={memory} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}

function summaryOf({ counts }: Profile): string {
  return `${number(counts.active)} active of ${number(counts.memories)}, from ${counted(counts.messages, 'message')} in ${counted(counts.sessions, 'session')}`;
}

function SearchField({ words, onClear }: { words: string; onClear: () => void }): ReactNode {
  const [draft, setDraft] = useDraft(words);
  return (
    <div className="row fields grows joined">
      <Field label="Words" grows>
        <input
          name="q"
          type="search"
          value={draft}
          onChange={({ target }) => {
            setDraft(target.value);
            if (target.value === '') onClear();
          }}
        />
      </Field>
      <button>Search</button>
    </div>
  );
}
