import mongoose from 'mongoose';
import { recordEntryWith } from './host.mjs';

export const client = await new mongoose.mongo.MongoClient(process.env.MONGO_URL).connect();
const entries = client.db('peers').collection('entries');

export const recordEntry = recordEntryWith(async (entry) => (await entries.insertOne({ ...entry })).insertedId);
