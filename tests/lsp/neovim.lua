-- Drives each feature through Neovim's own client, and saves nothing. Run in this folder:
--     nvim --headless --clean -n -l neovim.lua PATH_OF_DXILC_LSP

vim.filetype.add({ extension = { hlsl = "hlsl", hlsli = "hlsl" } })
vim.lsp.config("dxilc", {
  cmd = { arg[1] },
  filetypes = { "hlsl" },
  root_markers = { "jobs.txt" },
  settings = { dxilc = { batch = "jobs.txt" } },
  -- Neovim also offers UTF-8, but most editors do not.
  capabilities = { general = { positionEncodings = { "utf-16" } } },
})
vim.lsp.enable("dxilc")

---@param what string
---@param condition fun(): any
local function await(what, condition)
  assert(vim.wait(60000, function() return condition() and true or false end, 5), "no " .. what)
end

---@param wanted any
---@param found any
local function expect(wanted, found)
  assert(vim.deep_equal(wanted, found), "wanted " .. vim.inspect(wanted) .. ", found " .. vim.inspect(found))
end

---@param buffer integer
---@return string
local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

---@param name string
---@return integer buffer
local function edit(name)
  vim.cmd.edit("workspace/" .. name)
  await("client", function() return vim.lsp.get_clients({ bufnr = 0 })[1] end)
  return vim.api.nvim_get_current_buf()
end

--- Puts the cursor where `\zs` stands in the pattern, or else at its start.
---@param pattern string
local function go_to(pattern)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V\\C" .. pattern, "cW") ~= 0, pattern .. " is not in the buffer")
end

---@param old string
---@param new string
local function replace(old, new)
  go_to(old)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column + #old, { new })
end

---@param method string
---@return any result
local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local response = assert(client:request_sync("textDocument/" .. method, params, 60000, vim.fn.bufnr()))
  assert(not response.err, vim.inspect(response.err))
  return response.result
end

--- Types something in place of `old`, and expects a completion at its end.
---@param old string
---@param typed string
---@param label string
local function expect_completion(old, typed, label)
  replace(old, typed .. " @")
  go_to("\\zs @")
  local labels = vim.tbl_map(function(item) return item.label end, ask("completion").items)
  assert(vim.list_contains(labels, label), label .. " is not among " .. vim.inspect(labels))
  replace(typed .. " @", old)
end

---@param pattern string
---@param text string
local function expect_hover(pattern, text)
  go_to(pattern)
  await(text, function() return ask("hover").contents.value:find(text, 1, true) end)
end

--- The lines of what a command puts in a list, each as "file:line".
---@param command fun(options: table)
---@return string[]
local function listed_by(command)
  local places
  command({
    on_list = function(list)
      places = vim.tbl_map(function(item) return vim.fs.basename(item.filename) .. ":" .. item.lnum end, list.items)
    end,
  })
  await("list", function() return places end)
  table.sort(places)
  return places
end

---@param pattern string
---@return string? type
local function token_at(pattern)
  go_to(pattern)
  local token = (vim.lsp.semantic_tokens.get_at_pos() or {})[1]
  return token and token.type
end

---@param buffer integer
---@param count integer
---@return vim.Diagnostic[]
local function await_diagnostics(buffer, count)
  await(count .. " diagnostics", function() return #vim.diagnostic.get(buffer) == count end)
  return vim.diagnostic.get(buffer)
end

local shade = edit("shade.hlsl")
local original = text_of(shade)
expect("utf-16", vim.lsp.get_clients()[1].offset_encoding)

-- A diagnostic after wide characters, and its fix.
replace("albedo.Sample", "albdeo.Sample")
local misspelt = await_diagnostics(shade, 1)[1]
expect("albdeo", vim.api.nvim_buf_get_text(shade, misspelt.lnum, misspelt.col, misspelt.lnum, misspelt.end_col, {})[1])
go_to("albdeo")
vim.lsp.buf.code_action({ apply = true })
await("fix", function() return text_of(shade) == original end)
await_diagnostics(shade, 0)

-- An error that only the whole compile finds.
replace("Texture2D albedo;", "Texture2D albedo : register(t0), twin : register(t0);")
replace("* exposure", "* twin[uv]")
assert(await_diagnostics(shade, 1)[1].message:find("overlaps"))
replace("* twin[uv]", "* exposure")
replace("Texture2D albedo : register(t0), twin : register(t0);", "Texture2D albedo;")
await_diagnostics(shade, 0)

expect_completion("* exposure;", "* exp", "exposure")
expect_completion("* exposure;", "* satu", "saturate")
expect_completion("* exposure;", "* lights[1].", "colour")
expect_completion("* exposure;", "* base.", "xyz")
expect_completion("* exposure;", "* albedo.Gat", "GatherRed")
expect_completion(": SV_Target {", ": SV_T", "SV_Target")
expect_completion('#include "light.hlsli"', '#include "', "light.hlsli")

expect_hover("base *", "float4 base")
expect_hover("attenuate", "float attenuate(Light light, float distance)")
expect_hover("count]", "Value: `8`")
expect_hover("albedo.", "Register: `t0, space0`")
expect_hover("lights[0]", "Offset: 16 in `Scene`")

go_to("lights[0], \\zsuv")
local help = ask("signatureHelp")
expect("float attenuate(Light light, float distance)", help.signatures[1].label)
expect(1, help.activeParameter)

expect(vim.tbl_map(function(line) return "shade.hlsl:" .. line end, { 10, 12, 3, 5, 6, 7, 9 }),
  listed_by(vim.lsp.buf.document_symbol))
expect({ "light.hlsli:12" }, listed_by(function(options) vim.lsp.buf.workspace_symbol("atten", options) end))
go_to("attenuate")
expect({ "light.hlsli:12" }, listed_by(vim.lsp.buf.definition))
go_to("MAX_LIGHTS")
expect({ "blur.hlsl:5", "light.hlsli:3", "shade.hlsl:3" },
  listed_by(function(options) vim.lsp.buf.references(nil, options) end))
await("semantic token", function() return token_at("uv.x") == "parameter" end)

-- The header has the options of the shader that includes it, and that shader sees it unsaved.
local header = edit("include/light.hlsli")
await("dimmed text", function() return token_at("return distance") == "comment" end)
expect("function", token_at("smoothstep"))
replace("float attenuate", "float fade")
assert(await_diagnostics(shade, 1)[1].message:find("'attenuate' is not declared"))
replace("float fade", "float attenuate")
await_diagnostics(shade, 0)

go_to("range;")
vim.lsp.buf.rename("reach")
await("rename", function() return text_of(header):find("float reach;") end)
assert(not text_of(header):find("range"))
assert(text_of(vim.fn.bufnr("blur.hlsl")):find("lights[id].reach", 1, true))

local client = vim.lsp.get_clients()[1]
client:stop()
await("exit", function() return client.rpc.is_closing() end)
