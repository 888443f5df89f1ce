# A war is always even: nobody stakes more than the shortest fighter can while
# keeping a card to flip. Only a fighter with no card at all is out.
name: Equal Force
description: Nobody stakes more than the shortest fighter can.
script: ../scripts/equal-force.rhai
