import { createContext, type ReactNode, use, useEffect, useState } from 'react';

const NOTICE_MS: number = 10_000;

interface Overlays {
  /** Null closes it. */
  readonly showDialog: (dialog: ReactNode) => void;
  readonly notify: (notice: ReactNode) => void;
}

const OverlaysContext = createContext<Overlays | null>(null);

export function useOverlays(): Overlays {
  const overlays = use(OverlaysContext);
  if (!overlays) throw new Error('This is outside the console’s frame.');
  return overlays;
}

/** Above the pages, because a dialog or a notice outlives the row that it was about. */
export function WithOverlays({ children }: { children: ReactNode }): ReactNode {
  const [dialog, showDialog] = useState<ReactNode>(null);
  const [notice, notify] = useState<ReactNode>(null);
  const [overlays] = useState({ showDialog, notify });
  useEffect(() => {
    const timer = setTimeout(notify, NOTICE_MS, null);
    return () => {
      clearTimeout(timer);
    };
  }, [notice]);
  return (
    <OverlaysContext value={overlays}>
      {children}
      {dialog}
      <div role="status" className="toasts">
        {notice && <div className="toast">{notice}</div>}
      </div>
    </OverlaysContext>
  );
}
