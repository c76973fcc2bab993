import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Memory, type MemoryStatus } from '#contracts';
import { revealed } from '#wire';
import { useRead } from '../api/queries.js';
import { capitalised, clipped, day } from '../parts/format.js';
import { usePlace } from '../shell/place.js';
import { MemoryActions } from './memory-actions.js';

const TONES: Partial<Record<MemoryStatus, string>> = { active: 'good', quarantined: 'warn' };

export function Status({ status }: { status: MemoryStatus }): ReactNode {
  return <span className={`badge ${TONES[status] ?? ''}`}>{capitalised(status)}</span>;
}

export function wordsOf({ content, status }: Memory): string {
  return status === 'quarantined' ? revealed(content) : content;
}

export function heldFor({ validFrom, validTo, supersededReason }: Memory): string {
  if (supersededReason === 'corrected' || supersededReason === 'outranked') return 'never held';
  return validTo === null ? `since ${day(validFrom)}` : `${day(validFrom)} to ${day(validTo)}`;
}

export function Marks({ memory }: { memory: Memory }): ReactNode {
  const isHeld = memory.type !== 'event' && memory.status !== 'quarantined';
  return (
    <>
      {memory.pinned && <span className="badge">Pinned</span>}
      {memory.conflictsWith.length > 0 && <span className="badge warn">In conflict</span>}
      <span className={`kind ${memory.type}`}>{capitalised(memory.type)}</span>
      <span>{memory.speaker ?? memory.origin}</span>
      <span>{isHeld ? heldFor(memory) : `said ${day(memory.saidAt)}`}</span>
    </>
  );
}

export function MemoryRow({ memory }: { memory: Memory }): ReactNode {
  return (
    <li className="memory">
      <div>
        <Link className="words" dir="auto" to={usePlace().link(`/memories/${memory.id}`)}>
          {memory.status === 'quarantined' ? wordsOf(memory) : clipped(memory.content)}
        </Link>
        <p className="marks">
          {memory.status !== 'active' && <Status status={memory.status} />}
          <Marks memory={memory} />
        </p>
        {memory.quarantineReason !== null && <p className="reason">{memory.quarantineReason}</p>}
      </div>
      <MemoryActions memory={memory} />
    </li>
  );
}

/** A memory that is known only by its id. */
export function MemoryLink({ id }: { id: string }): ReactNode {
  const place = usePlace();
  const { data, isError } = useRead(`${place.route}/memories/${id}`, Memory);
  return (
    <Link dir="auto" aria-busy={!data && !isError} to={place.link(`/memories/${id}`)}>
      {data ? clipped(data.content, 160) : isError ? `Memory ${id.slice(0, 8)}` : 'Loading…'}
    </Link>
  );
}
