import {
  type Call,
  Describe,
  InjectModel,
  inLanguage,
  IsString,
  Matches,
  MaxLength,
  type Model,
  type Outcome,
  Tool,
  Tools,
} from 'tallyline/toolkit';
import { type Notification, notificationModel } from './notification.js';

export class SendNotification {
  @Describe('The whole message, which must make sense to someone who has not seen this chat.')
  @IsString()
  @Matches(/\S/, { message: 'text must not be blank' })
  @MaxLength(2000)
  text!: string;
}

@Tools()
export class NotificationTools {
  constructor(@InjectModel(notificationModel.name) private readonly outbox: Model<Notification>) {}

  /**
   * A request cannot be rolled back, so this only stores it, and the `Courier` sends what has been committed.
   * A call that is cancelled or fails therefore sends nothing.
   */
  @Tool({
    name: 'send_notification',
    description: 'Sends a message to the team. Use it only when the user asks to notify or tell the team.',
    effect: 'write',
  })
  async send({ text }: SendNotification, call: Call): Promise<Outcome & { notificationId: string }> {
    const { key, userId, locale } = call;
    const now = new Date();
    await this.outbox.create({ _id: key, userId, text, createdAt: now, status: 'waiting', tries: 0, dueAt: now });
    return {
      message: inLanguage(locale, '通知已加入发送队列。', 'The notification is queued for delivery.'),
      notificationId: key,
    };
  }
}
