import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { type Query, withQuery } from '../api/request.js';
import { useAccess } from './access.js';

/** The namespace and profile in view. They are parameters, because a name may hold any character. */
export class Place {
  constructor(
    readonly namespace: string,
    /** Empty until one is chosen. */
    readonly profile: string,
  ) {}

  get namespaceRoute(): string {
    return `v1/namespaces/${encodeURIComponent(this.namespace)}`;
  }

  get route(): string {
    return `${this.namespaceRoute}/profiles/${encodeURIComponent(this.profile)}`;
  }

  at(profile: string): Place {
    return new Place(this.namespace, profile);
  }

  link(page: string, query: Query = {}): string {
    return withQuery(page, { namespace: this.namespace, profile: this.profile, ...query });
  }
}

export function usePlace(): Place {
  const [parameters] = useSearchParams();
  const { namespace } = useAccess();
  return new Place(
    parameters.get('namespace') ?? namespace ?? 'default',
    parameters.get('profile') ?? '',
  );
}

/** A page's state is in its address, so that a reload, a link or the back button keeps it. */
export function useParameters(): [URLSearchParams, (changes: Query) => void] {
  const [parameters] = useSearchParams();
  const location = useLocation();
  const navigate = useNavigate();
  const state: unknown = location.state;
  const change = (changes: Query): void => {
    const query = { ...Object.fromEntries(parameters), ...changes };
    void navigate(withQuery(location.pathname, query), { replace: true, state });
  };
  return [parameters, change];
}
