/* eslint-disable @nx/enforce-module-boundaries -- fixtures are no part of a library's exports */
export * from '../../libs/models/src/scripted/server.fixtures.js';
export * from '../../libs/models/src/scripted/well-behaved.fixtures.js';
export * from '../../libs/models/src/scripted/chat-options.fixtures.js';
