// Not in index.ts, so that only the suites that use the AI SDK load it.
import { Chat } from '@ai-sdk/react';
import {
  type ChatInit,
  DefaultChatTransport,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses as hasAnswers,
  lastAssistantMessageIsCompleteWithToolCalls as hasResults,
  type UIMessage,
} from 'ai';
import { waitFor } from '../../apps/cli/src/servers/wait.js';
import type { Api } from './api.js';

/** The chat that `useChat` holds, which sends answers by itself as the SDK's guides have it. */
export class UiChat extends Chat<UIMessage<any>> {
  /** The bodies that it has posted. */
  readonly posts: any[];

  constructor(
    private readonly caller: Api,
    { body, ...init }: ChatInit<UIMessage<any>> & { body?: object } = {},
  ) {
    const posts: any[] = [];
    const transport = new DefaultChatTransport({
      api: `${caller.url}/v1/ui/chat`,
      headers: { authorization: `Bearer ${caller.key}` },
      body,
      fetch(url, request) {
        if (request?.body) posts.push(JSON.parse(request.body as string));
        return fetch(url, request);
      },
    });
    super({ transport, sendAutomaticallyWhen: (chat) => hasAnswers(chat) || hasResults(chat), ...init });
    this.posts = posts;
  }

  /** The chat as a page has it after a reload, before it resumes. */
  static async load(caller: Api, id: string, init: ConstructorParameters<typeof UiChat>[1] = {}) {
    const { messages } = await caller.ok('GET', `/v1/ui/chat/${id}/messages`);
    return new UiChat(caller, { id, messages, ...init });
  }

  get calls(): any[] {
    return this.messages.flatMap(({ parts }) => parts.filter(isToolUIPart));
  }

  /** The last message, a line for each part. */
  get outline(): string[] {
    return this.lastMessage!.parts.map((part: any) => {
      if (part.type === 'text') return part.providerMetadata?.tallyline.withdrawn ? `(${part.text})` : part.text;
      return part.state ? `${part.type} ${part.state}` : '|';
    });
  }

  reachesStatus(status: string) {
    return waitFor(`a ${status} run`, () => this.status === 'ready' && this.lastMessage?.metadata?.status === status);
  }

  shows(line: string) {
    return waitFor(`"${line}" in the chat`, () => this.outline.some((each) => each.includes(line)));
  }

  stopRun() {
    return this.caller.ok('POST', `/v1/ui/chat/${this.id}/stop`);
  }
}
