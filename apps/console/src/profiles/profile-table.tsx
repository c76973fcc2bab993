import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ProfileSummary } from '#contracts';
import { usePage } from '../api/pages.js';
import { hasStatus } from '../api/request.js';
import { SampleButton } from '../ingest/sample-button.js';
import { EraseDialog } from '../parts/erase-dialog.js';
import { counted, number } from '../parts/format.js';
import { Scroller } from '../parts/heading.js';
import { Paged } from '../parts/paged.js';
import { Empty } from '../parts/states.js';
import { useOverlays } from '../shell/overlays.js';
import { usePlace } from '../shell/place.js';

export function ProfileTable(): ReactNode {
  const page = usePage(`${usePlace().namespaceRoute}/profiles`, ProfileSummary, { limit: 25 });
  if (hasStatus(page[0].error, 403))
    return <Empty title="This key cannot list profiles" lead="Open one by its name." />;
  const empty = (
    <Empty
      title="Nothing is remembered yet"
      lead="Watch a short conversation become memories. It goes into a profile of its own, which you can erase."
    >
      <SampleButton />
    </Empty>
  );
  return (
    <Paged of="profiles" page={page} empty={empty}>
      {(items) => (
        <Scroller label="Profiles">
          <table>
            <thead>
              <tr>
                <th>Profile</th>
                <th className="figure">Active memories</th>
                <th className="figure wide">Messages</th>
                <th className="figure wide">Sessions</th>
                <th>
                  <span className="unseen">Actions</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {items
                .toSorted((a, b) => (a.name ?? '').localeCompare(b.name ?? ''))
                .map((profile) => (
                  <Row key={profile.id} profile={profile} />
                ))}
            </tbody>
          </table>
        </Scroller>
      )}
    </Paged>
  );
}

function Row({ profile: { id, name, counts } }: { profile: ProfileSummary }): ReactNode {
  const place = usePlace().at(name ?? '');
  const { showDialog } = useOverlays();
  const erase = (): void => {
    showDialog(
      <EraseDialog what="profile" route={place.route}>
        <p>
          <b>{name}</b> goes, with its {counted(counts.memories, 'memory', 'memories')}, its{' '}
          {counted(counts.messages, 'message')} and its key. This cannot be undone.
        </p>
      </EraseDialog>,
    );
  };
  return (
    <tr>
      <th scope="row">
        {name === null ? (
          <span className="quiet">
            <code>{id.slice(0, 8)}</code> shows its name once it is opened by it
          </span>
        ) : (
          <Link className="words" to={place.link('/memories')}>
            {name}
          </Link>
        )}
      </th>
      <td className="figure">{number(counts.active)}</td>
      <td className="figure wide">{number(counts.messages)}</td>
      <td className="figure wide">{number(counts.sessions)}</td>
      <td className="figure">
        {name !== null && (
          <button className="plain" aria-label={`Erase ${name}`} onClick={erase}>
            Erase
          </button>
        )}
      </td>
    </tr>
  );
}
