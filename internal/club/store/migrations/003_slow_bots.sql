-- +goose Up
-- This is when a fight last showed the bot to be slow. It is 0 if none has.
ALTER TABLE bots ADD COLUMN slow_at INTEGER NOT NULL DEFAULT 0;
