import { type ReactNode, useState } from 'react';
import { Consolidation, type LinkKind, type Memory } from '#contracts';
import { useWrite } from '../api/queries.js';
import { request } from '../api/request.js';
import { MemoryLink } from '../memories/memory-row.js';
import { Section } from '../parts/heading.js';
import { Failure } from '../parts/states.js';
import { useAccess } from '../shell/access.js';
import { usePlace } from '../shell/place.js';

/** Each costs a request. */
const AT_A_TIME: number = 8;

const KINDS: Record<LinkKind, string> = {
  chain: 'Leads on through',
  entity: 'Also names',
  theme: 'Shares the theme',
};

export function Links({ memory }: { memory: Memory }): ReactNode {
  const [most, setMost] = useState(AT_A_TIME);
  const links = [
    ...memory.conflictsWith.map((id) => ({ id, how: 'Contradicts' })),
    ...memory.derivedFrom.map((id) => ({ id, how: 'Rests on' })),
    ...memory.links.map(({ memoryId, kind, via }) => ({
      id: memoryId,
      how: `${KINDS[kind]} ${via}`,
    })),
  ];
  return (
    <Section title="Links">
      {links.length === 0 ? (
        <NoLinks />
      ) : (
        <ul className="related">
          {links.slice(0, most).map(({ id, how }) => (
            <li key={id + how}>
              <span className="quiet">{how}</span>
              <MemoryLink id={id} />
            </li>
          ))}
        </ul>
      )}
      {links.length > most && (
        <button
          onClick={() => {
            setMost(most + AT_A_TIME);
          }}
        >
          Show more
        </button>
      )}
    </Section>
  );
}

function NoLinks(): ReactNode {
  const { route } = usePlace();
  const { mayWrite } = useAccess();
  const run = useWrite(() =>
    request('POST', `${route}/consolidate`, Consolidation, { body: { wait: true } }),
  );
  if (run.data?.status === 'done')
    return <p className="quiet">Consolidation found nothing to link it to.</p>;
  return (
    <>
      <p className="quiet">
        None yet. Consolidation makes them. It also merges duplicates and archives what has faded.
      </p>
      {run.error && <Failure error={run.error} />}
      {mayWrite && (
        <p>
          <button
            disabled={run.isPending || run.isSuccess}
            onClick={() => {
              run.mutate();
            }}
          >
            {run.isPending || run.isSuccess ? 'Consolidating…' : 'Consolidate now'}
          </button>
        </p>
      )}
    </>
  );
}
