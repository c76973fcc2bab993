import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Memory, type MemoryStatus } from '#contracts';
import { useWrite } from '../api/queries.js';
import { request } from '../api/request.js';
import { EraseDialog } from '../parts/erase-dialog.js';
import { capitalised, clipped } from '../parts/format.js';
import { useAccess } from '../shell/access.js';
import { useOverlays } from '../shell/overlays.js';
import { usePlace } from '../shell/place.js';
import { EditDialog } from './edit-dialog.js';

type Change = 'forget' | 'restore' | 'approve';

const CHANGES: Record<MemoryStatus, Change> = {
  active: 'forget',
  superseded: 'forget',
  forgotten: 'restore',
  expired: 'restore',
  archived: 'restore',
  quarantined: 'approve',
};

const NOTICES: Record<Change, string> = {
  forget: 'Forgotten. No recall serves it now.',
  restore: 'Restored.',
  approve: 'Approved.',
};

/** In a list, or with `isOnPage` on the memory's own page, which must then follow it. */
export function MemoryActions({
  memory,
  isOnPage,
}: {
  memory: Memory;
  isOnPage?: boolean;
}): ReactNode {
  const place = usePlace();
  const navigate = useNavigate();
  const { showDialog, notify } = useOverlays();
  const route = `${place.route}/memories/${memory.id}`;
  const follow = (page: string): void => {
    if (isOnPage) void navigate(place.link(page), { replace: true });
  };
  const { mutateAsync, isPending } = useWrite((change: Change) =>
    request('POST', `${route}/${change}`, Memory),
  );
  const make = async (change: Change): Promise<void> => {
    try {
      const { id } = await mutateAsync(change);
      if (id !== memory.id) follow(`/memories/${id}`);
      notify(
        <>
          {NOTICES[change]}{' '}
          {change === 'forget' && (
            <button className="plain" onClick={() => void make('restore')}>
              Undo
            </button>
          )}
        </>,
      );
    } catch (error) {
      notify(error instanceof Error ? error.message : 'It failed.');
    }
  };
  if (!useAccess().mayWrite) return null;

  const change = CHANGES[memory.status];
  const look = isOnPage || change === 'approve' ? '' : 'plain';
  const edit = (): void => {
    showDialog(
      <EditDialog
        place={place}
        memory={memory}
        onSaved={({ id }) => {
          follow(`/memories/${id}`);
        }}
      />,
    );
  };
  const erase = (): void => {
    showDialog(
      <EraseDialog
        what="memory"
        route={route}
        onErased={() => {
          follow('/memories');
        }}
      >
        <blockquote className="words" dir="auto">
          {clipped(memory.content)}
        </blockquote>
        <p>
          Its older versions go with it, and every message that they cite, whole. So does any other
          memory that rests only on those messages. This cannot be undone.
        </p>
        {change === 'forget' && (
          <p className="quiet">To keep it out of recall for now, forget it instead.</p>
        )}
      </EraseDialog>,
    );
  };
  return (
    <div
      role="group"
      aria-label={`Actions on “${clipped(memory.content, 60)}”`}
      className="row actions"
    >
      {memory.status === 'active' && (
        <button className={look} onClick={edit}>
          Edit
        </button>
      )}
      <button
        className={change === 'approve' ? 'primary' : look}
        aria-disabled={isPending}
        onClick={() => {
          if (!isPending) void make(change);
        }}
      >
        {capitalised(change)}
      </button>
      <button className={look} onClick={erase}>
        Erase
      </button>
    </div>
  );
}
