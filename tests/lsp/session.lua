-- What a person does in Neovim, after the manual's set-up lines. It prints what the server answered.
vim.cmd.edit("main.foe")
assert(vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic came")
local problem = vim.diagnostic.get(0)[1]
local underlined = vim.api.nvim_buf_get_text(0, problem.lnum, problem.col, problem.end_lnum, problem.end_col, {})

local client = vim.lsp.get_clients({ name = "foescript" })[1]
vim.api.nvim_win_set_cursor(0, { problem.lnum + 1, problem.col + 1 })
local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
local first = client:request_sync("textDocument/completion", place, 20000).result.items[1]

vim.api.nvim_buf_set_text(0, problem.lnum, problem.col, problem.end_lnum, problem.end_col, { first.label })
assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == 0 end), "the diagnostic stayed")

vim.lsp.buf.rename("mött")
assert(vim.wait(20000, function() return vim.api.nvim_get_current_line():find("mött") end), "no rename came")
vim.cmd("silent wall")
io.write(vim.json.encode({ code = problem.code, underlined = underlined[1], offered = first.label }))
client:stop()
