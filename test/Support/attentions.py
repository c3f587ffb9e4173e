"""Prints attentions: attentions.py 'keys=300 mask=causal' ..., or --random SEED COUNT"""

import random
import sys
from dataclasses import dataclass

# Each gives %visible from the query %i, the key %j and the sequence's %length.
MASKS = {
    "none": "%visible = arith.constant true",
    "causal": "%visible = arith.cmpi sle, %j, %last : index",
    "window": """%age = arith.subi %last, %j : index
    %visible = arith.cmpi ult, %age, %span : index""",
    "prefix": """%early = arith.cmpi slt, %j, %span : index
    %past = arith.cmpi sle, %j, %last : index
    %visible = arith.ori %early, %past : i1""",
    "length": "%visible = arith.cmpi slt, %j, %length : index",
    # The first queries see nothing.
    "late": """%next = arith.addi %j, %span : index
    %visible = arith.cmpi sle, %next, %i : index""",
    "data": "%visible = arith.cmpf ogt, %bias, %minus_one : f32",
}
# Each gives %score from %scaled, %visible and %bias.
HIDINGS = {
    "select": "%score = arith.select %visible, %scaled, %minus_infinity : f32",
    "add": """%shift = arith.select %visible, %zero, %lowest : f32
    %score = arith.addf %scaled, %shift : f32""",
    "subtract": """%highest = arith.negf %lowest : f32
    %drop = arith.select %visible, %zero, %highest : f32
    %score = arith.subf %scaled, %drop : f32""",
    "cap": """%bent = math.tanh %scaled : f32
    %score = arith.select %visible, %bent, %lowest : f32""",
    "bias": """%biased = arith.addf %scaled, %bias : f32
    %score = arith.select %visible, %biased, %lowest : f32""",
}


@dataclass
class Attention:
    batch: int = 2
    # Each of `heads` keys is shared by a `group` of heads of queries.
    heads: int = 2
    group: int = 1
    queries: int = 200
    keys: int = 300
    depth: int = 64
    width: int = 64
    mask: str = "none"
    hiding: str = "select"
    span: int = 70
    # Whether K and V are copied for each head of a group.
    repeats: int = 0
    # Whether the heads lie inside the tokens, as a projection leaves them.
    interleaves: int = 0
    # If not zero, K and V are gathered through a table, in pages of this many keys.
    page: int = 0
    element: str = "bf16"

    def get_size(self, loop):
        sizes = self.batch, self.heads, self.group, self.queries, self.keys, self.depth, self.width
        pages = self.keys // max(self.page, 1)
        return (*sizes, pages, self.page, self.batch * pages)["bhgijdepsn".index(loop)]

    def get_type(self, loops, element):
        return f"tensor<{''.join(f'{self.get_size(loop)}x' for loop in loops)}{element}>"

    def spell_generic(self, name, loops, inputs, result, body):
        """Operands are (value, loops, element). A loop that the result lacks is summed."""
        _, kept, element = result
        maps = [
            f"affine_map<({', '.join(loops)}) -> ({', '.join(own)})>"
            for _, own, _ in (*inputs, result)
        ]
        kinds = ['"parallel"' if loop in kept else '"reduction"' for loop in loops]
        output = self.get_type(kept, element)
        arguments = [f"%x{index}: {each[2]}" for index, each in enumerate((*inputs, result))]
        return f"""  %{name}_start = arith.constant dense<0.0> : {output}
  %{name} = linalg.generic {{indexing_maps = [{", ".join(maps)}],
      iterator_types = [{", ".join(kinds)}]}}
      ins({", ".join(each[0] for each in inputs)} :
          {", ".join(self.get_type(*each[1:]) for each in inputs)})
      outs(%{name}_start : {output}) {{
  ^bb0({", ".join(arguments)}):
    {body}
  }} -> {output}
"""

    def spell_gather(self, pool):
        """Returns the text, and the operand that it defines."""
        name, (*_, last), element = pool
        loops, flat = f"bpsh{last}", f"bjh{last}"
        body = f"""%page = arith.index_cast %x0 : i32 to index
    %slot = linalg.index 2 : index
    %head = linalg.index 3 : index
    %at = linalg.index 4 : index
    %element = tensor.extract {name}[%page, %slot, %head, %at] : {self.get_type(*pool[1:])}
    linalg.yield %element : {element}"""
        text = self.spell_generic(
            f"{name[1:]}_pages", loops, [("%table", "bp", "i32")], ("", loops, element), body
        )
        text += f"""  {name}_rows = tensor.collapse_shape {name}_pages [[0], [1, 2], [3], [4]]
      : {self.get_type(loops, element)} into {self.get_type(flat, element)}
"""
        return text, (f"{name}_rows", flat, element)

    def spell(self, name):
        element = self.element
        q, k, v = ("bihgd", "bjhd", "bjhe") if self.interleaves else ("bhgid", "bhjd", "bhje")
        k, v = ("nshd", "nshe") if self.page else (k, v)
        arguments = [("%q", q, element), ("%k", k, element), ("%v", v, element)]
        arguments += [("%lengths", "b", "i32"), ("%biases", "ij", "f32")]
        q, k, v, *extras = arguments
        text = ""
        if self.page:
            arguments.append(("%table", "bp", "i32"))
            (text, k), (more, v) = self.spell_gather(k), self.spell_gather(v)
            text += more
        if self.repeats:
            copies = ("%all_k", "bhgjd", element), ("%all_v", "bhgje", element)
            for source, copy in zip((k, v), copies, strict=True):
                body = f"linalg.yield %x0 : {element}"
                text += self.spell_generic(copy[0][1:], copy[1], [source], copy, body)
            k, v = copies
        widen, round_to = ("bitcast", "bitcast") if element == "f32" else ("extf", "truncf")
        product = f"""%a = arith.{widen} %x0 : {element} to f32
    %b = arith.{widen} %x1 : {element} to f32
    %term = arith.mulf %a, %b : f32
    %sum = arith.addf %x2, %term : f32
    linalg.yield %sum : f32"""
        adjustment = f"""%i = linalg.index 3 : index
    %j = linalg.index 4 : index
    %last = affine.apply affine_map<(i) -> (i + {max(self.keys - self.queries, 0)})>(%i)
    %span = arith.constant {self.span} : index
    %length = arith.index_cast %x1 : i32 to index
    %zero = arith.constant 0.0 : f32
    %minus_one = arith.constant -1.0 : f32
    %minus_infinity = arith.constant 0xff800000 : f32
    %lowest = arith.constant -3.0e38 : f32
    %scale = arith.constant {self.depth**-0.5} : f32
    %scaled = arith.mulf %x0, %scale : f32
    {MASKS[self.mask]}
    {HIDINGS[self.hiding]}
    linalg.yield %score : f32""".replace("%bias,", "%x2,").replace("%bias ", "%x2 ")
        scores = ("%products", "bhgij", "f32")
        wide, narrow = self.get_type("bhgij", "f32"), self.get_type("bhgij", element)
        text += self.spell_generic("products", "bhgijd", [q, k], scores, product)
        text += self.spell_generic("scores", "bhgij", [scores, *extras], scores, adjustment)
        text += f"""  %exact = linalg.softmax dimension(4) ins(%scores : {wide})
      outs(%scores : {wide}) -> {wide}
  %weights = arith.{round_to} %exact : {wide} to {narrow}
"""
        weights = ("%weights", "bhgij", element)
        text += self.spell_generic("sums", "bhgiej", [weights, v], ("", "bhgie", "f32"), product)
        result = self.get_type("bhgie", element)
        signature = ", ".join(f"{each[0]}: {self.get_type(*each[1:])}" for each in arguments)
        return f"""func.func @{name}({signature}) -> {result} {{
{text}  %result = arith.{round_to} %sums : {self.get_type("bhgie", "f32")} to {result}
  return %result : {result}
}}
"""


def draw(rng):
    depth = rng.choice([32, 64, 80, 96, 128, 192, 256])
    queries = rng.choice([1, 3, rng.randint(65, 900), rng.randint(65, 900)])
    mask = rng.choice([*MASKS])
    page = rng.choice([0, 16, 48, 64]) if queries < 64 else 0
    return Attention(
        page=page,
        batch=rng.randint(1, 3),
        heads=rng.randint(1, 3),
        group=rng.choice([1, 1, 2, 4]),
        queries=queries,
        keys=page * rng.randint(9, 40) or rng.randint(130, 3000),
        depth=depth,
        width=rng.choice([depth, depth, 64]),
        mask=mask,
        hiding=rng.choice([*HIDINGS]),
        span=rng.randrange(queries) if mask == "late" else rng.randint(1, 400),
        repeats=rng.randint(0, 1),
        interleaves=rng.randint(0, 1),
        element=rng.choice(["bf16", "bf16", "f16", "f32"]),
    )


def parse(text):
    pairs = (setting.split("=") for setting in text.split())
    return Attention(**{name: int(value) if value.isdigit() else value for name, value in pairs})


if sys.argv[1] == "--random":
    rng = random.Random(int(sys.argv[2]))
    attentions = [draw(rng) for _ in range(int(sys.argv[3]))]
else:
    attentions = map(parse, sys.argv[1:])
for index, attention in enumerate(attentions):
    print(attention.spell(f"attention{index}"))
