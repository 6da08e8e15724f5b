// The parts of the public API's answers that the command uses.

export interface User {
  id: string;
  name: string;
  externalId: string | null;
  timeZone: string;
  locale: string;
  currency: string;
  toolsets: string[] | null;
}

export interface UserPage {
  users: User[];
  nextCursor: string | null;
}

export interface Key {
  id: string;
  hint: string;
  createdAt: string;
}

export interface NewKey {
  id: string;
  apiKey: string;
}

export interface Toolset {
  name: string;
  version: string;
  tools: string[];
  retired: boolean;
  seenAt: string;
}

export interface Tool {
  name: string;
  toolset: string;
  effect: string;
  description: string;
}

export interface PendingApproval {
  toolCallId: string;
  description: string;
}

export interface Run {
  id: string;
  conversationId: string;
  status: 'queued' | 'running' | 'awaiting_approval' | 'completed' | 'failed' | 'cancelled';
  reply: string | null;
  pendingApprovals: PendingApproval[];
  error: { code: string; message: string } | null;
}
