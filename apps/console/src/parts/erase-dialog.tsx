import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Receipt } from '#contracts';
import { forgetAll } from '../api/queries.js';
import { request } from '../api/request.js';
import { CloseButton, Dialog } from './dialog.js';
import { Facts } from './figures.js';
import { counted, moment, number } from './format.js';
import { Failure } from './states.js';

interface Props {
  what: 'memory' | 'profile';
  route: string;
  /** Leaves a page that was about what is gone. */
  onErased?: () => void;
  /** What will go. */
  children: ReactNode;
}

export function EraseDialog({ what, route, onErased, children }: Props): ReactNode {
  const erase = useMutation({
    mutationFn: () => request('DELETE', route, Receipt),
    onSuccess: () => {
      onErased?.();
      forgetAll();
    },
  });
  return (
    <Dialog title={erase.data ? 'Erased' : `Erase this ${what}?`} isBusy={erase.isPending}>
      {erase.data ? (
        <ReceiptView receipt={erase.data} />
      ) : (
        <>
          {children}
          {erase.error && <Failure error={erase.error} />}
          <div className="row end">
            <CloseButton disabled={erase.isPending}>Cancel</CloseButton>
            <button
              className="danger"
              disabled={erase.isPending}
              onClick={() => {
                erase.mutate();
              }}
            >
              {erase.isPending ? 'Erasing…' : 'Erase for good'}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}

function ReceiptView({ receipt }: { receipt: Receipt }): ReactNode {
  const { id, erasedAt, erased, kept, pending } = receipt;
  return (
    <>
      <p className="quiet">
        This receipt holds no text of what was erased, so it may be kept as proof.
      </p>
      <Facts
        facts={[
          ['Receipt', <code>{id}</code>],
          ['Erased at', moment(erasedAt)],
          ['Memories', number(erased.memories)],
          ['Messages', number(erased.messages)],
          ['Sessions', erased.sessions > 0 && number(erased.sessions)],
          [
            'Kept',
            kept.length > 0 && `${counted(kept.length, 'memory', 'memories')} with other evidence`,
          ],
          [
            'Catching up',
            pending.length > 0 &&
              `The ${pending.join(' and the ')}. Nothing erased is served meanwhile.`,
          ],
        ]}
      />
      <div className="row end">
        <button
          onClick={() => {
            save(receipt);
          }}
        >
          Save the receipt
        </button>
        <CloseButton className="primary" autoFocus>
          Done
        </CloseButton>
      </div>
    </>
  );
}

function save(receipt: Receipt): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify(receipt, null, 2)], { type: 'application/json' }),
  );
  link.download = `erasure-${receipt.id}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}
