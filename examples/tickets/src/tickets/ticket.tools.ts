import {
  type Call,
  InjectModel,
  inLanguage,
  type Model,
  type Outcome,
  Preview,
  type Proposal,
  Tool,
  ToolError,
  Tools,
} from 'tallyline/toolkit';
import { CloseTicket, CreateTicket, ListTickets } from './ticket.dto.js';
import { type Counter, counterModel, type Ticket, ticketModel, type TicketView, viewOf } from './ticket.js';

const PAGE_SIZE = 20;

type OneTicket = Outcome & { ticket: TicketView };
type TicketPage = Outcome & { tickets: TicketView[]; total: number; page: number };

const label = ({ number, title }: Ticket): string => `#${number} ${title}`;

@Tools()
export class TicketTools {
  constructor(
    @InjectModel(ticketModel.name) private readonly tickets: Model<Ticket>,
    @InjectModel(counterModel.name) private readonly counters: Model<Counter>,
  ) {}

  @Tool({ name: 'create_ticket', description: 'Opens a ticket for a problem or a task.', effect: 'write' })
  async create({ title, details, priority = 'normal' }: CreateTicket, call: Call): Promise<OneTicket> {
    const { userId, today, locale } = call;
    // Both writes are in the call's transaction, so a call that fails or is repeated uses up no number.
    const { last: number } = await this.counters.findOneAndUpdate(
      { userId },
      { $inc: { last: 1 } },
      { upsert: true, returnDocument: 'after' },
    );
    const ticket: Ticket = { userId, number, title, details, priority, status: 'open', openedOn: today };
    await this.tickets.create(ticket);
    return {
      message: inLanguage(locale, `已创建工单 ${label(ticket)}`, `Opened ticket ${label(ticket)}`),
      ticket: viewOf(ticket),
    };
  }

  @Tool({ name: 'list_tickets', description: "Lists the user's tickets, newest first.", effect: 'read' })
  async list({ status = 'open', page = 1 }: ListTickets, { userId, locale }: Call): Promise<TicketPage> {
    const filter = { userId, ...(status !== 'all' && { status }) };
    const total = await this.tickets.countDocuments(filter);
    const found = await this.tickets
      .find(filter)
      .sort({ number: -1 })
      .skip((page - 1) * PAGE_SIZE)
      .limit(PAGE_SIZE);
    const count = inLanguage(locale, `共 ${total} 张工单`, `${total} ${total === 1 ? 'ticket' : 'tickets'}`);
    return { message: [count, ...found.map(label)].join(' · '), tickets: found.map(viewOf), total, page };
  }

  @Preview('close_ticket')
  async describeClosing({ number }: CloseTicket, call: Call): Promise<Proposal> {
    const ticket = await this.findOpen(number, call);
    return { message: inLanguage(call.locale, `关闭工单 ${label(ticket)}`, `Close ticket ${label(ticket)}`) };
  }

  @Tool({ name: 'close_ticket', description: 'Closes an open ticket.', effect: 'write' })
  async close({ number, resolution }: CloseTicket, call: Call): Promise<OneTicket> {
    const ticket = await this.findOpen(number, call);
    const changes = { status: 'closed', closedOn: call.today, resolution } as const;
    await this.tickets.updateOne({ userId: call.userId, number }, changes);
    return {
      message: inLanguage(call.locale, `已关闭工单 ${label(ticket)}`, `Closed ticket ${label(ticket)}`),
      ticket: viewOf({ ...ticket, ...changes }),
    };
  }

  private async findOpen(number: number, { userId, locale }: Call): Promise<Ticket> {
    const ticket = await this.tickets.findOne({ userId, number }).lean();
    if (!ticket) {
      throw new ToolError('not_found', inLanguage(locale, `没有工单 #${number}。`, `There is no ticket #${number}.`));
    }
    if (ticket.status === 'closed') {
      const message = inLanguage(locale, `工单 #${number} 已经关闭了。`, `Ticket #${number} is already closed.`);
      throw new ToolError('conflict', message);
    }
    return ticket;
  }
}
