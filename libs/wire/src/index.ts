// What the server, the command and the client share. It goes into the client's own package, so it
// imports nothing, not even of Node.
export * from './injected.js';
export * from './json-in.js';
export * from './pack-requests.js';
export * from './revealed.js';
export * from './sum-ingestions.js';
