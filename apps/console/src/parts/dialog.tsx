import { type ReactNode, useEffect, useId, useRef } from 'react';
import { useOverlays } from '../shell/overlays.js';

interface Props {
  title: string;
  /** While true, Escape does not close it. */
  isBusy?: boolean;
  onClose?: () => void;
  children: ReactNode;
}

/** The browser's own, which holds the focus inside and gives it back. */
export function Dialog({ title, isBusy, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const { showDialog } = useOverlays();
  useEffect(() => {
    if (dialog.current?.open === false) dialog.current.showModal();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onCancel={(event) => {
        if (isBusy) event.preventDefault();
      }}
      onClose={() => {
        showDialog(null);
        onClose?.();
      }}
    >
      <div className="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

export function CloseButton({
  children,
  ...props
}: {
  children: ReactNode;
  className?: string;
  disabled?: boolean;
  autoFocus?: boolean;
}): ReactNode {
  return (
    <button
      type="button"
      {...props}
      onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
    >
      {children}
    </button>
  );
}
