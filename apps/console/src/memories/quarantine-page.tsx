import type { ReactNode } from 'react';
import { Memory } from '#contracts';
import { usePage } from '../api/pages.js';
import { Heading } from '../parts/heading.js';
import { Paged } from '../parts/paged.js';
import { Empty } from '../parts/states.js';
import { usePlace } from '../shell/place.js';
import { MemoryRow } from './memory-row.js';

export function QuarantinePage(): ReactNode {
  const page = usePage(`${usePlace().route}/memories`, Memory, {
    status: 'quarantined',
    limit: 20,
  });
  return (
    <>
      <Heading
        title="Quarantine"
        lead="Text that gives orders, from a source that may not. No recall serves it until you approve it. To turn it down, erase it."
      />
      <Paged of="memories" page={page} empty={<Empty title="Nothing awaits approval" />}>
        {(items) => (
          <ul className="sheet rows" aria-label="Quarantined memories">
            {items.map((memory) => (
              <MemoryRow key={memory.id} memory={memory} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}
