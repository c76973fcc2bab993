import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { DateOrder, FileOptions } from '#transcripts';
import { refreshAll } from '../api/queries.js';
import { Field, Select } from '../parts/fields.js';
import { Icon } from '../parts/icon.js';
import { Failure } from '../parts/states.js';
import { usePlace } from '../shell/place.js';
import type { Upload } from './upload.js';

const ORDERS: Record<DateOrder | '', string> = {
  '': 'As the file shows',
  dmy: 'Day first',
  mdy: 'Month first',
  ymd: 'Year first',
};

/** Each bears its flag's name, since the readers' messages ask for it by that. */
const HINTS = [
  ['timezone', 'UTC'],
  ['speakers', 'Ines, Bo'],
  ['assistant', 'Robin'],
  ['column', 'text=Nachricht'],
  ['encoding', 'utf-8'],
] as const;
type Hints = Partial<Record<(typeof HINTS)[number][0], string>>;

function optionsOf(
  { timezone, speakers, assistant, column, encoding }: Hints,
  dates: DateOrder | '',
): FileOptions {
  const listIn = (text: string): string[] => text.split(',').map((each) => each.trim());
  const pairs = (text: string): [string, string][] =>
    listIn(text).map((pair) => [pair.replace(/=.*/, ''), pair.replace(/^[^=]*=/, '')]);
  return {
    ...(dates && { dates }),
    ...(timezone && { timezone: timezone.trim() }),
    ...(encoding && { encoding: encoding.trim() }),
    ...(speakers && { speakers: listIn(speakers) }),
    ...(assistant && { assistant: listIn(assistant) }),
    ...(column && { column: Object.fromEntries(pairs(column)) }),
  };
}

export function DropZone({ onSent }: { onSent: (upload: Upload) => void }): ReactNode {
  const { route } = usePlace();
  const [hints, setHints] = useState<Hints>({});
  const [dates, setDates] = useState<DateOrder | ''>('');
  const [progress, setProgress] = useState('');
  const [isOver, setIsOver] = useState(false);
  const sending = useMutation({
    // The readers are loaded only by those who use them.
    mutationFn: async (files: File[]) =>
      (await import('./send-files.js')).sendFiles(
        route,
        files,
        optionsOf(hints, dates),
        setProgress,
      ),
    onSettled: refreshAll,
  });
  const take = (files: FileList | null): void => {
    if (!files?.length || sending.isPending) return;
    setProgress('Reading');
    sending.mutate([...files], {
      onSuccess: ({ upload }) => {
        if (upload.begun.length > 0) onSent(upload);
      },
    });
  };
  return (
    <div className="stack">
      <label
        className={isOver ? 'drop over' : 'drop'}
        onDragOver={(event) => {
          event.preventDefault();
          setIsOver(true);
        }}
        onDragLeave={() => {
          setIsOver(false);
        }}
        onDrop={(event) => {
          event.preventDefault();
          setIsOver(false);
          take(event.dataTransfer.files);
        }}
      >
        <input
          className="unseen"
          type="file"
          multiple
          onChange={({ target }) => {
            take(target.files);
            // So that the same file may be chosen again.
            target.value = '';
          }}
        />
        <Icon name="ingest" />
        <span className="words" aria-live="polite">
          {sending.isPending ? `${progress}…` : 'Drop files here, or choose them'}
        </span>
        <span className="quiet">
          JSON or JSON Lines from any common framework, a ChatGPT export, CSV, or a “Name: text”
          transcript
        </span>
      </label>
      {sending.error && <Failure error={sending.error} />}
      {sending.data?.faults.map((fault) => (
        <p key={fault} role="alert" className="notice bad">
          {fault}
        </p>
      ))}
      {sending.data?.notes.map((note) => (
        <p key={note} className="notice">
          {note}
        </p>
      ))}
      <details>
        <summary>What a file cannot say of itself</summary>
        <div className="hints">
          <Select
            label="--dates"
            value={dates}
            options={['', 'dmy', 'mdy', 'ymd']}
            nameOf={(order) => ORDERS[order]}
            onChange={setDates}
          />
          {HINTS.map(([name, example]) => (
            <Field key={name} label={`--${name}`}>
              <input
                placeholder={example}
                value={hints[name] ?? ''}
                onChange={({ target }) => {
                  setHints({ ...hints, [name]: target.value });
                }}
              />
            </Field>
          ))}
        </div>
      </details>
    </div>
  );
}
