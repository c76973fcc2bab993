import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '#contracts';
import type { Trail } from '../api/pages.js';
import { Loaded } from './states.js';

interface Props<Item> {
  /** What the items are, in the plural. */
  of: string;
  page: [UseQueryResult<Page<Item>>, Trail];
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

export function Paged<Item>({
  of,
  page: [query, { cursors, go }],
  empty,
  children,
}: Props<Item>): ReactNode {
  const isWaiting = query.isPlaceholderData;
  return (
    <Loaded query={query}>
      {({ items, nextCursor }) => {
        const isOnly = cursors.length === 0 && nextCursor === null;
        // aria-disabled, because a button that is truly disabled loses the keyboard's focus.
        return (
          <>
            {items.length > 0 ? (
              children(items)
            ) : isOnly ? (
              empty
            ) : (
              <p className="quiet">No {of} on this page.</p>
            )}
            {!isOnly && (
              <nav aria-label={`Pages of ${of}`} className="row apart">
                <button
                  aria-disabled={cursors.length === 0}
                  onClick={() => {
                    go(cursors.slice(0, -1));
                  }}
                >
                  Previous
                </button>
                <span className="quiet" aria-live="polite">
                  Page {cursors.length + 1}
                </span>
                <button
                  aria-disabled={nextCursor === null}
                  onClick={() => {
                    if (nextCursor !== null && !isWaiting) go([...cursors, nextCursor]);
                  }}
                >
                  Next
                </button>
              </nav>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
