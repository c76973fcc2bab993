import type { ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { StagedIngestion } from '#contracts';
import { usePage } from '../api/pages.js';
import { moment, number } from '../parts/format.js';
import { Heading, Scroller, Section } from '../parts/heading.js';
import { Paged } from '../parts/paged.js';
import { useAccess } from '../shell/access.js';
import { usePlace } from '../shell/place.js';
import { DropZone } from './drop-zone.js';
import { IngestionBadge, Progress } from './progress.js';
import { Upload } from './upload.js';

export function IngestPage(): ReactNode {
  const place = usePlace();
  const navigate = useNavigate();
  const { mayRead, mayWrite } = useAccess();
  const { data: upload } = Upload.safeParse(useLocation().state);
  return (
    <>
      <Heading
        title="Ingest"
        lead="Each message is stored, and each claim in it is checked against its words before it becomes a memory."
      />
      <div className="sections">
        {mayWrite ? (
          <DropZone onSent={(state) => void navigate(place.link('/ingest'), { state })} />
        ) : (
          <p className="notice">This key may read, but not write.</p>
        )}
        {upload && <Progress key={upload.begun[0]?.id} upload={upload} />}
        {mayRead && <Earlier />}
      </div>
    </>
  );
}

function Earlier(): ReactNode {
  const place = usePlace();
  const page = usePage(
    `${place.route}/ingestions`,
    StagedIngestion,
    { limit: 10 },
    { everyMs: 5000 },
  );
  return (
    <Section title="Ingestions">
      <Paged
        of="ingestions"
        page={page}
        empty={<p className="card quiet">Nothing has been sent to this profile.</p>}
      >
        {(items) => (
          <Scroller label="Ingestions, the latest first">
            <table>
              <thead>
                <tr>
                  <th>Received</th>
                  <th>Status</th>
                  <th className="figure wide">Messages</th>
                  <th className="figure">Memories</th>
                  <th className="figure wide">Rejected</th>
                </tr>
              </thead>
              <tbody>
                {items.map((ingestion) => {
                  const { id, acceptedAt, status, messages, memories } = ingestion;
                  const upload: Upload = {
                    begun: [{ ...ingestion, errors: [] }],
                    resent: 0,
                    unsent: 0,
                  };
                  return (
                    <tr key={id}>
                      <th scope="row">
                        <Link
                          to={place.link('/ingest')}
                          state={upload}
                          onClick={() => {
                            window.scrollTo(0, 0);
                          }}
                        >
                          {moment(acceptedAt)}
                        </Link>
                      </th>
                      <td>
                        <IngestionBadge status={status} />
                      </td>
                      <td className="figure wide">{number(messages.accepted)}</td>
                      <td className="figure">{number(memories.created)}</td>
                      <td className="figure wide">{number(memories.rejected)}</td>
                    </tr>
                  );
                })}
              </tbody>
            </table>
          </Scroller>
        )}
      </Paged>
    </Section>
  );
}
