import { type ReactNode, useId } from 'react';

export function Heading({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="heading">
      <title>{`${title} · Annals`}</title>
      <div>
        <h1>{title}</h1>
        {lead && <p className="quiet">{lead}</p>}
      </div>
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function Section({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="stack">
      <div className="row apart">
        <h2 id={id}>{title}</h2>
        {tools && <div className="row">{tools}</div>}
      </div>
      {children}
    </section>
  );
}

/** For what is wider than a phone. A keyboard can scroll it. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="sheet scroller">
      {children}
    </div>
  );
}
