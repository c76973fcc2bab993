import type { ReactNode } from 'react';
import { Health } from '#contracts';
import { useRead } from '../api/queries.js';
import { Facts } from '../parts/figures.js';
import { number } from '../parts/format.js';
import { Heading, Section } from '../parts/heading.js';
import { Loaded } from '../parts/states.js';
import { useAccess } from '../shell/access.js';
import { ParkedWork } from './parked-work.js';
import { Usage } from './usage.js';

export function ActivityPage(): ReactNode {
  const { isOperator } = useAccess();
  const health = useRead('healthz', Health, { everyMs: 3000 });
  return (
    <>
      <Heading
        title="Activity"
        lead="What this server has yet to do, what it gave up on, and what it has been used for."
      />
      <div className="sections">
        <Section title="Backlog">
          <Loaded query={health}>{(state) => <Backlog health={state} />}</Loaded>
        </Section>
        <Section title="Parked work">
          {isOperator ? (
            <ParkedWork />
          ) : (
            <p className="card quiet">
              This spans namespaces, so it needs the admin key. A profile’s own failures are under
              Ingest, where they can be retried.
            </p>
          )}
        </Section>
        <Usage />
      </div>
    </>
  );
}

function Backlog({ health: { backlog, embedding, languageModel } }: { health: Health }): ReactNode {
  const seconds = Math.round(backlog.oldestPendingSeconds);
  const due = Object.entries(backlog.dueProfiles).filter(([, count]) => count > 0);
  return (
    <>
      <Facts
        look="tiles"
        facts={[
          ['Ingestions under way', number(backlog.pendingIngestions)],
          [
            'Longest wait',
            seconds < 120 ? `${seconds} s` : `${number(Math.round(seconds / 60))} min`,
          ],
          ['Failed pieces of work', number(backlog.failedWork)],
        ]}
      />
      <p className="marks">
        <span>Language model: {languageModel ?? 'none, so rules do the work'}</span>
        <span>
          Embedding: {embedding.model}, {embedding.status}
        </span>
        {due.length > 0 && (
          <span>
            Profiles due: {due.map(([stage, count]) => `${stage} ${number(count)}`).join(', ')}
          </span>
        )}
      </p>
      {embedding.status === 'unavailable' && (
        <p className="notice warn">
          Recall goes by text alone: {embedding.reason ?? 'there is no embedding model'}
        </p>
      )}
    </>
  );
}
