import { Injectable } from '@nestjs/common';
import { FileStore } from '#platform';
import { requireRoom } from '../files/require-room.js';
import { RateLimit } from '../limits/rate-limit.js';
import { requirePicturesFit } from '../runs/index.js';
import type { Principal } from '../users/principal.js';

export interface InlineFile {
  /** A data URL in base64. */
  url: string;
  name?: string;
}

/** Stores the files that a message carries as data URLs, under the same limits as an upload. */
@Injectable()
export class InlineFiles {
  constructor(
    private readonly files: FileStore,
    private readonly rate: RateLimit,
  ) {}

  /** Gives their file ids. */
  async save(user: Principal, inline: InlineFile[]): Promise<string[]> {
    if (inline.length === 0) return [];
    const files = inline.map(({ url, name }, index) => {
      const contentType = url.slice('data:'.length, url.indexOf(';')) || 'application/octet-stream';
      const content = Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
      const [kind, format] = contentType.split('/');
      const unnamed = `${kind === 'image' ? 'picture' : 'file'}-${index + 1}.${format}`;
      return { name: name || unnamed, contentType, content, size: content.length };
    });
    requirePicturesFit(files);
    await this.rate.take(user._id, 'uploads');
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    requireRoom(bytes, await this.files.bytesHeldBy(user._id));
    return Promise.all(files.map(async (file) => (await this.files.save(user._id, file, user.binding?.id)).id));
  }
}
