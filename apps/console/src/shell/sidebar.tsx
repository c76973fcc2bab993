import { type ReactNode, useState } from 'react';
import { NavLink } from 'react-router';
import { Memory, pageOf } from '#contracts';
import { changeKey, useRead } from '../api/queries.js';
import { Choice } from '../parts/fields.js';
import { Icon, type IconName } from '../parts/icon.js';
import { useAccess } from './access.js';
import { Brand } from './brand.js';
import { usePlace } from './place.js';
import { applyTheme, storedTheme, THEMES } from './theme.js';

const MOST_COUNTED: number = 20;

export function Sidebar({ skip }: { skip: () => void }): ReactNode {
  const { namespace, profile } = usePlace();
  const { hasKey, mayRead } = useAccess();
  const [theme, setTheme] = useState(storedTheme);
  return (
    <header className="sidebar">
      <button className="skip" onClick={skip}>
        Skip to the page
      </button>
      <Brand />
      <nav aria-label="Pages">
        <Entry page="/" icon="profiles">
          Profiles
        </Entry>
        <Entry page="/activity" icon="activity">
          Activity
        </Entry>
        {profile !== '' && (
          <div className="of-profile">
            <p className="whose" title={`${namespace} / ${profile}`}>
              <span>{namespace}</span> <b>{profile}</b>
            </p>
            {mayRead && (
              <>
                <Entry page="/memories" icon="memories">
                  Memories
                </Entry>
                <Entry page="/quarantine" icon="quarantine">
                  Quarantine <Held />
                </Entry>
                <Entry page="/graph" icon="graph">
                  Graph
                </Entry>
                <Entry page="/recall" icon="recall">
                  Recall
                </Entry>
              </>
            )}
            <Entry page="/ingest" icon="ingest">
              Ingest
            </Entry>
          </div>
        )}
      </nav>
      <div className="settings">
        {hasKey && (
          <button
            className="plain"
            onClick={() => {
              changeKey(null);
            }}
          >
            Sign out
          </button>
        )}
        <Choice
          label="Theme"
          value={theme}
          options={THEMES}
          onChange={(next) => {
            setTheme(next);
            applyTheme(next);
          }}
        />
      </div>
    </header>
  );
}

function Entry({
  page,
  icon,
  children,
}: {
  page: string;
  icon: IconName;
  children: ReactNode;
}): ReactNode {
  return (
    <NavLink to={usePlace().link(page)} end={page === '/'}>
      <Icon name={icon} />
      {children}
    </NavLink>
  );
}

function Held(): ReactNode {
  const path = `${usePlace().route}/memories?status=quarantined&limit=${MOST_COUNTED}`;
  const { data } = useRead(path, pageOf(Memory));
  if (!data?.items.length) return null;
  return (
    <span className="badge warn">
      {data.items.length}
      {data.nextCursor !== null && '+'}
    </span>
  );
}
