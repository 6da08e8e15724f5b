import { Injectable } from '@nestjs/common';
import { FileStore } from '#platform';
import { requireRoom } from '../files/require-room.js';
import { RateLimit } from '../limits/rate-limit.js';
import { requirePicturesFit } from '../runs/index.js';
import type { Principal } from '../users/principal.js';

/** Stores the pictures that a message carries as data URLs, under the same limits as an upload. */
@Injectable()
export class InlinePictures {
  constructor(
    private readonly files: FileStore,
    private readonly rate: RateLimit,
  ) {}

  /** Gives their file ids. */
  async save({ _id: userId, binding }: Principal, urls: string[]): Promise<string[]> {
    const pictures = urls.map((url, index) => {
      const contentType = url.slice('data:'.length, url.indexOf(';'));
      const content = Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
      return { name: `picture-${index + 1}.${contentType.split('/')[1]}`, contentType, content, size: content.length };
    });
    requirePicturesFit(pictures);
    await this.rate.take(userId, 'uploads');
    const bytes = pictures.reduce((sum, { size }) => sum + size, 0);
    requireRoom(bytes, await this.files.bytesHeldBy(userId));
    return Promise.all(pictures.map(async (picture) => (await this.files.save(userId, picture, binding?.id)).id));
  }
}
