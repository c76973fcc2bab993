import type { ReactNode } from 'react';
import { Identity } from '#contracts';
import { changeKey, useRead, WHOAMI } from '../api/queries.js';
import { ApiError, apiKey, hasStatus } from '../api/request.js';
import { Field, submitting } from '../parts/fields.js';
import { Failure, Loading } from '../parts/states.js';
import { AccessContext, accessOf } from './access.js';
import { Brand } from './brand.js';

/** Shows its children to whoever the server knows, and asks anybody else for a key. */
export function Gate({ children }: { children: ReactNode }): ReactNode {
  const { data: identity, error, refetch } = useRead(WHOAMI, Identity);
  const needsKey = error instanceof ApiError && hasStatus(error, 401);
  if (identity && !needsKey)
    return <AccessContext value={accessOf(identity)}>{children}</AccessContext>;
  return (
    <main className="gate">
      <title>Annals</title>
      <Brand />
      {needsKey ? (
        <KeyForm refusal={error} />
      ) : error ? (
        <Failure error={error} retry={refetch} />
      ) : (
        <Loading />
      )}
    </main>
  );
}

function KeyForm({ refusal }: { refusal: ApiError }): ReactNode {
  return (
    <form
      className="card stack"
      onSubmit={submitting((field) => {
        changeKey(field('key').trim());
      })}
    >
      <h1>Enter your key</h1>
      <p className="quiet">
        An API key, an OIDC token or the admin key. This tab keeps it until it closes.
      </p>
      <Field label="Key">
        <input
          name="key"
          type="password"
          required
          autoFocus
          autoComplete="off"
          pattern="\s*[!-~]+\s*"
          title="A key is ASCII, with no spaces."
        />
      </Field>
      {apiKey.get() !== null && (
        <p role="alert" className="notice bad">
          {refusal.message.startsWith('This key') ? refusal.message : 'That key is not valid.'}
        </p>
      )}
      <button className="primary">Continue</button>
    </form>
  );
}
