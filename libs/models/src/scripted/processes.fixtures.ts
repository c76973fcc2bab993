import { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';

const started: ChildProcess[] = [];
subscribe('child_process', (message) => {
  const child: unknown = Reflect.get(Object(message), 'process');
  if (child instanceof ChildProcess) started.push(child);
});

/** This process's children. */
export const running = () =>
  started.filter((child) => child.exitCode === null && !child.signalCode);
