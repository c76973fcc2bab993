import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { NamespaceSummary } from '#contracts';
import { usePage } from '../api/pages.js';
import { counted } from '../parts/format.js';
import { Section } from '../parts/heading.js';
import { Paged } from '../parts/paged.js';
import { Place, usePlace } from '../shell/place.js';

export function Namespaces(): ReactNode {
  const { namespace } = usePlace();
  const page = usePage(
    'v1/namespaces',
    NamespaceSummary,
    { limit: 24 },
    { parameter: 'namespaces' },
  );
  return (
    <Section title="Namespaces">
      <Paged of="namespaces" page={page} empty={null}>
        {(items) => (
          <ul className="namespaces">
            {items
              .toSorted((a, b) => a.name.localeCompare(b.name))
              .map(({ id, name, counts }) => (
                <li key={id}>
                  <Link to={new Place(name, '').link('/')} aria-current={name === namespace}>
                    <b>{name}</b>{' '}
                    <span className="quiet">{counted(counts.profiles, 'profile')}</span>
                  </Link>
                </li>
              ))}
          </ul>
        )}
      </Paged>
    </Section>
  );
}
