import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { Field, submitting } from '../parts/fields.js';
import { Heading } from '../parts/heading.js';
import { Empty } from '../parts/states.js';
import { useAccess } from '../shell/access.js';
import { Place, usePlace } from '../shell/place.js';
import { Namespaces } from './namespaces.js';
import { ProfileTable } from './profile-table.js';

export function ProfilesPage(): ReactNode {
  const place = usePlace();
  const navigate = useNavigate();
  const { isOperator, mayOversee, mayRead, namespace, profiles } = useAccess();
  const home = mayRead ? '/memories' : '/ingest';
  const asksNamespace = !isOperator && namespace === null;
  const open = submitting((field) => {
    void navigate(new Place(field('namespace') || place.namespace, field('profile')).link(home));
  });
  return (
    <>
      <Heading
        title="Profiles"
        lead={
          <>
            Each is one memory in <b>{place.namespace}</b>: a person’s, an agent’s or a team’s.
          </>
        }
      />
      <form className="row fields" onSubmit={open}>
        {asksNamespace && (
          <Field label="Namespace">
            <input name="namespace" defaultValue={place.namespace} required />
          </Field>
        )}
        <Field label="Open a profile by name, or begin a new one" grows>
          <input name="profile" required autoComplete="off" />
        </Field>
        <button>Open</button>
      </form>
      {mayOversee ? (
        <ProfileTable />
      ) : profiles?.length ? (
        <ul className="sheet rows" aria-label="This key’s profiles">
          {profiles.map((name) => (
            <li key={name}>
              <Link className="words" to={place.at(name).link(home)}>
                {name}
              </Link>
            </li>
          ))}
        </ul>
      ) : (
        <Empty title="This key cannot list profiles" lead="Open one by its name." />
      )}
      {isOperator && <Namespaces />}
    </>
  );
}
