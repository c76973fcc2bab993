import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { Ingestion, Memory, MemoryType } from '#contracts';
import { useWrite } from '../api/queries.js';
import { request } from '../api/request.js';
import { CloseButton, Dialog } from '../parts/dialog.js';
import { Field, Select, submitting } from '../parts/fields.js';
import { Failure } from '../parts/states.js';
import { useOverlays } from '../shell/overlays.js';
import type { Place } from '../shell/place.js';

/** A write that takes over a minute is answered with its ingestion. */
const Saved = z.union([Memory, Ingestion]);

interface Props {
  place: Place;
  /** Without one, it writes a new memory. */
  memory?: Memory;
  onSaved?: (memory: Memory) => void;
}

export function EditDialog({ place, memory, onSaved }: Props): ReactNode {
  const { notify } = useOverlays();
  const before = {
    content: memory?.content ?? '',
    type: memory?.type ?? 'automatic',
    pinned: memory?.pinned ?? false,
  } as const;
  const [content, setContent] = useState(before.content);
  const [type, setType] = useState<MemoryType | 'automatic'>(before.type);
  const [pinned, setPinned] = useState(before.pinned);
  const body = {
    ...(content !== before.content && { content }),
    ...(type !== before.type && { type }),
    ...(pinned !== before.pinned && { pinned }),
  };
  const save = useWrite(() =>
    memory
      ? request('PATCH', `${place.route}/memories/${memory.id}`, Saved, { body })
      : request('POST', `${place.route}/remember`, Saved, { body }),
  );
  const finish = (saved: z.infer<typeof Saved>, form: HTMLFormElement): void => {
    form.closest('dialog')?.close();
    if (!('content' in saved)) notify('Stored. It will show here once it has been filed.');
    else {
      notify(
        saved.status === 'quarantined' ? 'Saved, and quarantined until it is approved.' : 'Saved.',
      );
      onSaved?.(saved);
    }
  };
  return (
    <Dialog title={memory ? 'Edit this memory' : 'Add a memory'} isBusy={save.isPending}>
      <form
        className="stack"
        onSubmit={submitting((_field, form) => {
          save.mutate(undefined, {
            onSuccess: (saved) => {
              finish(saved, form);
            },
          });
        })}
      >
        <Field label="Words">
          <textarea
            className="words"
            dir="auto"
            rows={4}
            required
            value={content}
            onChange={({ target }) => {
              setContent(target.value);
            }}
          />
        </Field>
        <div className="row fields">
          <Select
            label="Type"
            value={type}
            options={memory ? MemoryType.options : ['automatic', ...MemoryType.options]}
            onChange={setType}
          />
          <label className="check">
            <input
              type="checkbox"
              checked={pinned}
              onChange={({ target }) => {
                setPinned(target.checked);
              }}
            />
            Pinned, so no conversation overrules it
          </label>
        </div>
        {memory && (
          <p className="quiet">This makes a new version. The old one stays in its history.</p>
        )}
        {save.error && <Failure error={save.error} />}
        <div className="row end">
          <CloseButton disabled={save.isPending}>Cancel</CloseButton>
          <button className="primary" disabled={save.isPending || Object.keys(body).length === 0}>
            {save.isPending ? 'Saving…' : 'Save'}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
