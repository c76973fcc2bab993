import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { hasStatus } from '../api/request.js';

export function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" aria-busy="true" className="loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  const isFinal = [400, 403, 404].some((status) => hasStatus(error, status));
  return (
    <div role="alert" className={`notice row apart ${hasStatus(error, 403) ? 'warn' : 'bad'}`}>
      <span>{error.message}</span>
      {retry && !isFinal && <button onClick={() => void retry()}>Try again</button>}
    </div>
  );
}

export function Empty({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <p className="words">{title}</p>
      {lead && <p className="quiet">{lead}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

/** An answer once it has come, and until then its wait or its failure. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.isError) return <Failure error={query.error} retry={query.refetch} />;
  if (query.isPending) return <Loading />;
  return (
    <div className="stack" aria-busy={query.isPlaceholderData}>
      {children(query.data)}
    </div>
  );
}
