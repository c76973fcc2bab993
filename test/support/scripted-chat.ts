/* eslint-disable @nx/enforce-module-boundaries -- fixtures are no part of a library's exports */
export * from '../../libs/models/src/scripted/chat-model.fixtures.js';
