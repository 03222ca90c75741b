decant_library(identity USES net spec store)
